//! Tells in words what has happened.

use tilesaga_sim::{Body, Game, Happening, Someone};

/// A line for the log, unless the player would not notice.
pub fn describe(game: &Game, happening: &Happening) -> Option<String> {
    let is_hero = |someone: &Someone| someone.body == Body::HERO;
    let is_seen = |someone: &Someone| game.view().sees(someone.at);
    Some(match happening {
        Happening::Hit { attacker, target, damage, .. } => match attacker {
            Some(attacker) if is_hero(attacker) => {
                format!("You hit the {} for {damage}.", target.name)
            }
            Some(attacker) if is_hero(target) => {
                format!("The {} hits you for {damage}.", attacker.name)
            }
            None if is_hero(target) => format!("You are hurt for {damage}."),
            Some(attacker) if is_seen(target) => {
                format!("The {} hits the {} for {damage}.", attacker.name, target.name)
            }
            _ => return None,
        },
        Happening::Died(dead) if is_hero(dead) => "You fall.".into(),
        Happening::Died(dead) if is_seen(dead) => format!("The {} falls.", dead.name),
        Happening::Healed { target, amount: amount @ 1.. } if is_hero(target) => {
            format!("You recover {amount} health.")
        }
        Happening::Carried { item, change: change @ 1.. } => format!("Gained: {item} × {change}."),
        Happening::Carried { item, change } => format!("Parted with: {item} × {}.", -change),
        Happening::LevelReached(level) => format!("You reach level {level}!"),
        Happening::Fault(message) => message.clone(),
        _ => return None,
    })
}
