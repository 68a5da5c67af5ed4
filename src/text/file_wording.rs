//! Problems in words, for someone who has the file. The words name its keys and its coordinates.

use super::defect::{
    Defect, GoalDefect, Misplacement, NameHint, NameKind, ProblemCause, ProblemSubject,
};
use super::limits::{self, grouped};
use std::fmt::{self, Display};

impl Display for ProblemCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<_> = self.subjects.iter().filter_map(subject_words).collect();
        let defect = self.defect.to_string();
        let continues_subject = matches!(
            self.defect,
            Defect::Misplaced { .. } | Defect::CutOffFromEnemies | Defect::CutOffFromGoal
        );
        match parts.last_mut() {
            Some(subject) if continues_subject => *subject = format!("{subject} {defect}"),
            _ => parts.push(defect),
        }
        f.pad(&parts.join(": "))
    }
}

/// Some subjects go unnamed, since the message's line and column point at them.
fn subject_words(subject: &ProblemSubject) -> Option<String> {
    Some(match subject {
        ProblemSubject::Worded(words) => words.clone(),
        ProblemSubject::Rules => "the rules".into(),
        ProblemSubject::Class(name) => format!("class \"{name}\""),
        ProblemSubject::Material(name) => format!("material \"{name}\""),
        ProblemSubject::Wind => "wind".into(),
        ProblemSubject::Island(index) => format!("island {}", index + 1),
        ProblemSubject::Hole(index) => format!("hole {}", index + 1),
        ProblemSubject::Ship(id) => format!("ship \"{id}\""),
        ProblemSubject::Body(id) => format!("body \"{id}\""),
        ProblemSubject::Goal => "the goal".into(),
        ProblemSubject::SecondAim => "the second aim".into(),
        ProblemSubject::WindShift { .. }
        | ProblemSubject::Shape(_)
        | ProblemSubject::Joint { .. }
        | ProblemSubject::MissionStep(_) => return None,
    })
}

impl Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&defect_words(self))
    }
}

fn defect_words(defect: &Defect) -> String {
    match defect {
        Defect::Worded(words) => words.clone(),

        Defect::OutOfRange { field, value, min, max } => {
            format!("\"{}\" is {value}, but must be from {min} to {max}", field.key())
        }
        Defect::TooMany { count, limit, what } => {
            format!("{} {what} are more than the limit of {}", grouped(*count), grouped(*limit))
        }
        Defect::UnknownName { kind, name, hint } => {
            format!("unknown {} \"{name}\"{}", noun(kind), hint_words(hint))
        }
        Defect::PointTooFar(point) => format!(
            "the point {point} is past the limit of {} km from the map's corner",
            limits::COORDINATE / 1000.0
        ),
        Defect::TooFast(velocity) => {
            format!("the velocity {velocity} is past the limit of {} m/s", limits::SPEED)
        }

        Defect::MapTooLarge(size) => {
            format!("the size {size} is past the limit of {} km a side", limits::MAP_SIDE / 1000.0)
        }
        Defect::MapTooSmall(size) => format!("the size {size} must be at least 1 m a side"),
        Defect::NoShips => "the map has no ships".into(),
        Defect::OutlinesTooTangled => format!(
            "the outlines are too tangled: over {} pairs of their edges lie close together",
            grouped(limits::COUNTED)
        ),
        Defect::TooManyHoles { body } => format!(
            "cutting the holes out of the bodies up to \"{body}\" takes over the limit of {} \
             points; use fewer holes, or fewer solid shapes in each body that has them",
            grouped(limits::HOLE_CUTTING)
        ),
        Defect::StaticShapesHeaped => format!(
            "more than the limit of {} pairs of static shapes lie on one another; remove some, \
             or spread them out",
            grouped(limits::STACKED_STATIC_SHAPES)
        ),
        Defect::ShapesHeaped { pairs, limit, is_count_cut_short } => format!(
            "{}{} pairs of shapes start on one another, and the limit for so many shapes is {}; \
             spread them out",
            if *is_count_cut_short { "over " } else { "" },
            grouped(*pairs),
            grouped(*limit)
        ),

        Defect::ClassKeyMissing(key) => {
            format!("\"{key}\" is missing; give it, or inherit it with \"from\": \"sloop\"")
        }
        Defect::BadPolar => "\"polar\" must list 1 to 64 pairs of [degrees, share], with degrees \
                             rising within 0 to 180 and shares from 0.05 to 1"
            .into(),
        Defect::ClassInheritsTooDeeply => {
            format!("it inherits in a cycle, or deeper than the limit of {}", limits::DEPTH)
        }

        Defect::SecondShiftInTurn(turn) => {
            format!("it shifts twice in turn {turn}; keep one of the two")
        }
        Defect::ShiftChangesNothing => "a shift needs \"from_deg\", \"speed\" or both".into(),

        Defect::TooFewCorners => "an outline needs at least 3 different points".into(),
        Defect::OutlineCrossesItself(point) => format!("the outline crosses itself at {point:.1}"),
        Defect::OutlineEnclosesNothing => "the outline encloses no area, or crosses itself".into(),
        Defect::PolygonTooThin => "the polygon is too thin to have a mass".into(),
        Defect::NotCircleOrPolygon => "a shape needs either a \"circle\" or a \"polygon\"".into(),

        Defect::EmptyId => "an id cannot be empty".into(),
        Defect::ReservedId(id) => format!("the id \"{id}\" is reserved"),
        Defect::DuplicateId(id) => format!("duplicate id \"{id}\": each must be different"),
        Defect::EmptyTeam => "a team's name cannot be empty".into(),
        Defect::ReservedTeam(name) => format!("the team name \"{name}\" is reserved"),
        Defect::NoShapes => "a body needs at least one shape".into(),
        Defect::RouteNeedsKinematicBody => "only a kinematic body can follow a route".into(),
        Defect::EmptyRoute => "a route needs at least one point".into(),
        Defect::Misplaced { at, how } => format!("at {at} {}", misplacement_words(how)),
        Defect::CutOffFromEnemies => "cannot reach any enemy by water".into(),
        Defect::CutOffFromGoal => "cannot reach the goal by water".into(),
        Defect::FortFarInland => {
            "stands too far inland for any ship's guns; move it nearer the shore".into()
        }
        Defect::AnchoredAndMoving => {
            "she is \"anchored\", so her \"under_way\" and \"velocity\" do nothing".into()
        }
        Defect::OrdersNeverGiven => {
            "nobody gives her \"orders\": only a \"steady\" opponent does, \
             which a mission or `--ai` must name"
                .into()
        }
        Defect::OrdersBeforeArrival { arrives } => format!(
            "her \"orders\" count from turn 1, but she arrives in turn {arrives}; write {{}} for \
             each turn before that"
        ),

        Defect::JoinedToLateShip => "a joint cannot hold a ship that has \"arrives\"".into(),
        Defect::JoinedToItself => "a joint needs two different things".into(),
        Defect::LandEndHasNoPlace => "an end on land needs its place, in \"at\" or \"to\"".into(),
        Defect::HingeWithRopeKeys => "a hinge has only \"at\"; use a rope for a length".into(),
        Defect::RopeTooShort { length, gap } => {
            format!("the rope is {length} m long, but its ends start {gap:.1} m apart")
        }

        Defect::Goal(defect) => goal_words(defect),

        Defect::AimHasNoShip => {
            "\"ship\" is missing; give the id of the one that it is about".into()
        }
        Defect::AimOnWrongSide { id, is_ours: true } => {
            format!("\"{id}\" is on the first team, whose aim it is; name an enemy")
        }
        Defect::AimOnWrongSide { id, is_ours: false } => {
            format!("\"{id}\" is not on the first team, whose aim it is; name one that is")
        }
    }
}

fn noun(kind: &NameKind) -> &str {
    match kind {
        NameKind::Class => "class",
        NameKind::Material => "material",
        NameKind::CollisionGroup => "collider",
        NameKind::Team => "team",
        NameKind::Id => "id",
        NameKind::Ship => "ship",
        NameKind::ShipOrFort => "ship or fort",
        NameKind::Other(noun) => noun,
    }
}

fn hint_words(hint: &NameHint) -> String {
    match hint {
        NameHint::Closest(name) => format!("; did you mean \"{name}\"?"),
        NameHint::Choices(names) => format!("; the choices are {}", names.join(", ")),
        NameHint::Nothing => String::new(),
    }
}

fn misplacement_words(how: &Misplacement) -> String {
    match how {
        Misplacement::ShipOffMap { map_size } => {
            format!("is outside the map, whose size is {map_size}")
        }
        Misplacement::ShipOverEdge { length } => {
            format!("reaches outside the map's edge; she is {length} m long")
        }
        Misplacement::ShipOnLand => "is on land".into(),
        Misplacement::ShipOnShip { other } => format!("overlaps ship \"{other}\""),
        Misplacement::BodyOffMap => "is outside the map".into(),
        Misplacement::BodyOnLand => "is on land; move it, or make it static".into(),
    }
}

fn goal_words(defect: &GoalDefect) -> String {
    let missing = |key: &str, meaning: &str| format!("\"{key}\" is missing; give {meaning}");
    match defect {
        GoalDefect::NoCentre => missing("center", "the middle of the zone, as [x, y]"),
        GoalDefect::NoRadius => missing("radius", "the zone's, in metres"),
        GoalDefect::NoTeam => missing("team", "the team that wins by it"),
        GoalDefect::NoTurns => missing("turns", "the turns to last"),
        GoalDefect::NoTarget => missing("ship", "the id of the one that is hunted"),
        GoalDefect::HoldHasOwner => "a zone to hold is for every team".into(),
        GoalDefect::HoldForNoTurns => "a zone must be held for at least 1 turn".into(),
        GoalDefect::ReachHasTurns => {
            "a goal to reach has no \"turns\"; use the map's \"turn_limit\"".into()
        }
        GoalDefect::HuntHasTurns => "a hunt has no \"turns\"; use the map's \"turn_limit\"".into(),
        GoalDefect::SurvivalHasShip => "a whole team survives; leave out \"ship\"".into(),
        GoalDefect::NeedlessZone => {
            "only a zone to hold or to reach has a \"center\" and a \"radius\"; leave them out"
                .into()
        }
        GoalDefect::TeamHasNoShips(team) => {
            format!("the team \"{team}\" has no ships; name one that has")
        }
        GoalDefect::SurvivalPastTurnLimit { limit } => {
            format!("\"turns\" must be from 1 to the map's \"turn_limit\", which is {limit}")
        }
        GoalDefect::TargetOnSameTeam(id) => {
            format!("\"{id}\" is on that same team; \"team\" names the one that hunts her")
        }
    }
}
