//! One team's orders for the coming turn, its guesses at the enemy's, and their preview.

use crate::game::Game;
use crate::predict::{Outlook, Preview};
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Fire, Orders};

/// Turns that are previewed, unless there are more ships than [`CROWD`].
const HORIZON: usize = 3;
pub const CROWD: usize = 64;

pub struct Plan {
    pub team: TeamId,
    /// Entries for other teams' ships are guesses. They are previewed, and never played.
    draft: Orders,
    /// Drafts to undo back to, and the place among them of the one last settled.
    history: (Vec<Orders>, usize),
    pub preview: Preview,
    /// What a click where the pointer is would do.
    pub hover: Preview,
}

impl Plan {
    /// Starts from those of `orders` that are for this team.
    pub fn new(game: &Game, team: TeamId, orders: Orders) -> Self {
        let mut draft = game.snapshot().rearming();
        draft.amend(&orders);
        let (draft, seen) =
            (draft.only(team, game.scenario()), game.snapshot().seen_by(team, game.scenario()));
        let horizon = if game.scenario().ships.len() > CROWD { 1 } else { HORIZON };
        let preview =
            || Preview::new(&game.stage, &seen, draft.known_to(team, game.scenario()), horizon);
        Self {
            team,
            preview: preview(),
            hover: preview(),
            history: (vec![draft.clone()], 0),
            draft,
        }
    }

    /// With the guesses. A session takes only the team's own.
    pub fn draft(&self) -> &Orders {
        &self.draft
    }

    /// Everyone's orders, as the preview assumes them.
    pub fn assumed(&self, game: &Game) -> Orders {
        let mut assumed = self.draft.known_to(self.team, game.scenario());
        assumed.amend(&self.draft);
        assumed
    }

    pub fn outlook(&self, game: &Game) -> Outlook {
        Outlook::new(
            &game.stage,
            &game.snapshot().seen_by(self.team, game.scenario()),
            self.assumed(game),
        )
    }

    pub fn change(&mut self, game: &Game, change: impl FnOnce(&mut Orders)) {
        change(&mut self.draft);
        self.preview.request(self.assumed(game));
    }

    /// Makes the changes since the last call one step to undo.
    pub fn settle(&mut self) {
        let (drafts, place) = &mut self.history;
        if drafts[*place] != self.draft {
            drafts.truncate(*place + 1);
            drafts.push(self.draft.clone());
            *place += 1;
        }
    }

    /// Undoes with -1, and redoes with 1.
    pub fn step(&mut self, game: &Game, by: isize) {
        self.settle();
        let (drafts, place) = &mut self.history;
        *place = place.saturating_add_signed(by).min(drafts.len() - 1);
        let earlier = drafts[*place].clone();
        self.change(game, |draft| *draft = earlier);
    }

    /// The first of the team's ships that is still in the fight, if any is.
    pub fn first_ship(&self, game: &Game) -> ShipId {
        let fleet = game.scenario().fleet(self.team);
        fleet.min_by_key(|&id| !game.snapshot().ship(id).is_fighting()).unwrap_or(ShipId(0))
    }

    pub fn is_ours(&self, game: &Game, ship: ShipId) -> bool {
        game.scenario().ship(ship).team == self.team
    }

    pub fn is_guessed(&self, game: &Game, ship: ShipId) -> bool {
        !self.is_ours(game, ship) && self.draft.of(ship).is_some()
    }

    /// Our ship's new or standing course, or our guess at another's. Her real one is secret.
    pub fn course<'a>(&'a self, game: &'a Game, ship: ShipId) -> Option<&'a Course> {
        let standing = game.snapshot().ship(ship).helm.course.as_ref();
        self.draft.course(ship).or(standing.filter(|_| self.is_ours(game, ship)))
    }

    /// The same for her guns.
    pub fn fire(&self, game: &Game, ship: ShipId) -> Fire {
        let standing = self.is_ours(game, ship).then_some(game.snapshot().ship(ship).fire);
        self.draft.of(ship).and_then(|order| order.fire).or(standing).unwrap_or_default()
    }

    pub fn drops_keg(&self, ship: ShipId) -> bool {
        self.draft.of(ship).is_some_and(|order| order.drop_keg)
    }
}
