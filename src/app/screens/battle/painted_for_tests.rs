//! What a frame paints, for tests that read the screen.

use super::player_for_tests::Player;
use super::screen::Battle;
use crate::ai::ComputerPlayers;
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::game::Game;
use crate::geometry::Vec2;
use crate::scenario::{ShipId, TeamId};
use egui::{Event, Pos2, Shape, Ui};

/// The copies that outline a text lie within this many points of it.
const OUTLINE_REACH: f32 = 4.0;

/// All that one frame paints.
pub struct Painted {
    pub shapes: Vec<Shape>,
}

impl Painted {
    pub fn by(player: &mut Player) -> Self {
        Self::of_part(player, |battle, ui, context| drop(battle.frame(ui, context)))
    }

    /// Keeps what only a part of the screen paints.
    pub fn of_part(
        player: &mut Player,
        paint: impl Fn(&mut Battle, &mut Ui, &mut AppContext),
    ) -> Self {
        let mut painted = Self { shapes: Vec::new() };
        for clipped in player.paint(Vec::new(), paint) {
            painted.add(clipped.shape);
        }
        painted
    }

    /// Lists each text once, without its outline.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::<(Pos2, &str)>::new();
        for shape in &self.shapes {
            let Shape::Text(shape) = shape else { continue };
            let text = shape.galley.text();
            let is_a_copy = |&(at, known): &(Pos2, &str)| {
                known == text && at.distance(shape.pos) < OUTLINE_REACH
            };
            if !texts.iter().any(is_a_copy) {
                texts.push((shape.pos, text));
            }
        }
        texts.into_iter().map(|(_, text)| text).collect()
    }

    /// Counts the words and the numbers.
    pub fn word_count(&self) -> usize {
        self.texts().into_iter().flat_map(str::split_whitespace).count()
    }

    pub fn says(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.says(words), "no {words:?} in {:?}", self.texts());
    }

    #[track_caller]
    pub fn assert_says_none_of(&self, all: &[&str]) {
        for words in all {
            assert!(!self.says(words), "{words:?} in {:?}", self.texts());
        }
    }

    pub fn has_dot_at(&self, player: &Player, point: Vec2) -> bool {
        let at = player.battle.camera.camera.to_screen(point);
        let is_there =
            |shape: &Shape| matches!(shape, Shape::Circle(dot) if dot.center.distance(at) < 0.1);
        self.shapes.iter().any(is_there)
    }

    fn add(&mut self, shape: Shape) {
        if let Shape::Vec(shapes) = shape {
            for shape in shapes {
                self.add(shape);
            }
        } else {
            self.shapes.push(shape);
        }
    }
}

/// The second team holds its course.
pub fn steady() -> ComputerPlayers {
    ComputerPlayers { steady: vec![TeamId(1)], ..ComputerPlayers::default() }
}

pub fn against(computer: ComputerPlayers, game: Game) -> Player {
    let mut player = Player::with_crew(game, computer);
    player.await_advice();
    player
}

pub fn point_at(player: &mut Player, at: Pos2) {
    player.frame(vec![Event::PointerMoved(at)]);
    player.wait(0.2);
}

pub fn point_at_ship(player: &mut Player, id: ShipId) {
    let position = player.battle.view().ship_view(id).pose.position;
    point_at(player, player.battle.camera.camera.to_screen(position));
}

pub fn point_away(player: &mut Player) {
    player.frame(vec![Event::PointerGone]);
    player.wait(0.2);
}
