//! Tells in words what has happened.

use tilesaga_sim::{ActorId, Game, Happening};

/// A line for the log, unless the player would not notice.
pub fn describe(game: &Game, happening: &Happening) -> Option<String> {
    Some(match happening {
        Happening::Hit { attacker: Some((ActorId::HERO, _)), creature, damage, .. } => {
            format!("You hit the {creature} for {damage}.")
        }
        Happening::Hit { attacker: Some((_, attacker)), target: ActorId::HERO, damage, .. } => {
            format!("The {attacker} hits you for {damage}.")
        }
        Happening::Hit { target: ActorId::HERO, damage, .. } => {
            format!("You are hurt for {damage}.")
        }
        Happening::Hit { attacker: Some((_, attacker)), creature, at, damage, .. }
            if game.view().sees(*at) =>
        {
            format!("The {attacker} hits the {creature} for {damage}.")
        }
        Happening::Died { actor: ActorId::HERO, .. } => "You fall.".into(),
        Happening::Died { creature, at, .. } if game.view().sees(*at) => {
            format!("The {creature} falls.")
        }
        Happening::Healed(amount @ 1..) => format!("You recover {amount} health."),
        Happening::Carried { item, change: change @ 1.. } => format!("Gained: {item} × {change}."),
        Happening::Carried { item, change } => format!("Parted with: {item} × {}.", -change),
        Happening::LevelReached(level) => format!("You reach level {level}!"),
        Happening::Fault(message) => message.clone(),
        _ => return None,
    })
}
