//! Replays a recorded play-test.

use std::sync::Arc;

use tilesaga_project::{Action, Name, Recording};

use crate::{Game, Outcome, Refusal, Rules, StartError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Divergence {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("action {number} ({action}) cannot be taken {situation}. {refusal}")]
    Refused { number: usize, action: Action, situation: String, refusal: Refusal },
    #[error("it should {}, but stops {situation}", expected.as_ref().map_or("still be going".into(), |ending| format!("reach the ending “{ending}”")))]
    WrongEnd { expected: Option<Name>, situation: String },
}

fn situation(game: &Game) -> String {
    match (game.outcome(), game.line()) {
        (Some(Outcome::Ending(ending)), _) => format!("after the ending “{ending}”"),
        (Some(Outcome::Death), _) => "after the player has died".into(),
        (None, Some(line)) => format!("while {} says node {}", line.speaker, line.node),
        (None, None) => format!("at {} on the map {}", game.hero().position, game.map_name()),
    }
}

pub fn replay(rules: &Arc<Rules>, recording: &Recording) -> Result<(), Divergence> {
    let mut game = Game::new(rules.clone(), recording.seed)?;
    for (number, action) in (1..).zip(&recording.actions) {
        if let Err(refusal) = game.act(action) {
            return Err(Divergence::Refused {
                number,
                action: action.clone(),
                situation: situation(&game),
                refusal,
            });
        }
    }
    if game.outcome() == recording.ending.clone().map(Outcome::Ending).as_ref() {
        Ok(())
    } else {
        Err(Divergence::WrongEnd {
            expected: recording.ending.clone(),
            situation: situation(&game),
        })
    }
}
