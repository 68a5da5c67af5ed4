//! A map's problems in words, for someone who has only the editor's controls.
//!
//! The words give no coordinates, since the chart shows where a problem is. They speak of the map's
//! file only where no control can mend the problem.

use super::labels;
use crate::text::ValidationError;
use crate::text::defect::{
    Defect, Field, GoalDefect, Misplacement, NameKind, ProblemCause, ProblemSubject,
};
use crate::text::limits;

/// The words are a sentence, without its capital and its full stop.
pub fn of(cause: &ProblemCause) -> String {
    let Some(subjects) = cause.subjects.iter().map(subject_words).collect::<Option<Vec<_>>>()
    else {
        return format!("in the map's file, {cause}");
    };
    let subject = subjects.join(", ");
    let defect = defect_words(cause);
    match cause.defect {
        Defect::Misplaced { .. }
        | Defect::CutOffFromEnemies
        | Defect::CutOffFromGoal
        | Defect::FortFarInland => {
            format!("{subject} {defect}")
        }
        _ if subject.is_empty() => defect,
        _ => format!("{subject}: {defect}"),
    }
}

/// The words for an error's first problem.
pub fn of_first(error: ValidationError) -> String {
    error.into_problems().first().map(|problem| of(&problem.cause)).unwrap_or_default()
}

/// A subject that the editor has no controls for gives `None`.
fn subject_words(subject: &ProblemSubject) -> Option<String> {
    Some(match subject {
        ProblemSubject::Ship(id) => format!("ship \"{id}\""),
        ProblemSubject::Body(id) => format!("\"{id}\""),
        ProblemSubject::Shape(index) => format!("shape {}", index + 1),
        ProblemSubject::Joint { between: [first, second] } => {
            format!("the tie between \"{first}\" and \"{second}\"")
        }
        ProblemSubject::Island(_) => "an island".into(),
        ProblemSubject::Hole(_) => "at the water within it".into(),
        ProblemSubject::Wind => "the wind".into(),
        ProblemSubject::WindShift { turn } => format!("turn {turn}"),
        ProblemSubject::Goal => "the goal".into(),
        ProblemSubject::SecondAim => "the second aim".into(),
        ProblemSubject::Worded(_)
        | ProblemSubject::Rules
        | ProblemSubject::Class(_)
        | ProblemSubject::Material(_)
        | ProblemSubject::MissionStep(_) => return None,
    })
}

fn defect_words(cause: &ProblemCause) -> String {
    match &cause.defect {
        Defect::OutOfRange { field, value, min, max } => {
            format!("{} is {value}, but must be from {min} to {max}", label_of(field))
        }
        Defect::UnknownName { kind, name, .. } => unknown_name_words(kind, name, &cause.subjects),
        Defect::PointTooFar(_) => {
            format!("it reaches more than {} km from the map's corner", limits::COORDINATE / 1000.0)
        }
        Defect::TooFast(velocity) => format!(
            "a speed of {:.0} m/s is past the limit of {} m/s",
            velocity.length(),
            limits::SPEED
        ),

        Defect::MapTooLarge(_) | Defect::MapTooSmall(_) => {
            format!("the map's {} must be from 1 to {} m a side", labels::SIZE, limits::MAP_SIDE)
        }
        Defect::OutlinesTooTangled => "the shores are too tangled; delete some land".into(),
        Defect::TooManyHoles { body } => {
            format!("the things up to \"{body}\" have too many holes; delete some of them")
        }
        Defect::StaticShapesHeaped => format!(
            "too many {} things lie on one another; delete some, or spread them out",
            labels::FIXED
        ),
        Defect::ShapesHeaped { .. } => "too many things lie on one another; spread them out".into(),

        Defect::SecondShiftInTurn(_) => "it shifts twice; remove one shift with its ×".into(),
        Defect::ShiftChangesNothing => "this shift changes nothing; remove it with its ×".into(),

        Defect::TooFewCorners => "its outline has fewer than 3 corners; delete it".into(),
        Defect::OutlineCrossesItself(_) => "its outline crosses itself; draw it again".into(),
        Defect::OutlineEnclosesNothing => "its outline encloses nothing; draw it again".into(),
        Defect::PolygonTooThin => format!("it is too thin; give it more {}", labels::ACROSS),
        Defect::NotCircleOrPolygon | Defect::NoShapes => "it has no proper shape; delete it".into(),

        Defect::EmptyId => format!("something has no {}; give it one", labels::NAME),
        Defect::ReservedId(id) => {
            format!("the {} \"{id}\" is reserved; type another", labels::NAME)
        }
        Defect::DuplicateId(id) => {
            format!("two things have the {} \"{id}\"; delete one", labels::NAME)
        }
        Defect::EmptyTeam => format!("it has no {}; choose one", labels::SIDE),
        Defect::ReservedTeam(name) => {
            format!("the {} \"{name}\" is reserved; choose another", labels::SIDE)
        }
        Defect::RouteNeedsKinematicBody => {
            "it has a beat that it cannot follow; delete it, and place a patrol".into()
        }
        Defect::EmptyRoute => format!("its beat is empty; press \"{}\"", labels::ADD_POINT),
        Defect::Misplaced { how, .. } => misplacement_words(how),

        Defect::AnchoredAndMoving => "she is at anchor, so she does not start under way".into(),
        Defect::OrdersNeverGiven | Defect::OrdersBeforeArrival { .. } => {
            format!("in the map's file, {}", cause.defect)
        }

        Defect::JoinedToLateShip => {
            "it holds a ship that arrives later; delete what it holds".into()
        }
        Defect::JoinedToItself => "it ties a thing to itself; delete that thing".into(),
        Defect::LandEndHasNoPlace => "its end on land has no place; delete what it holds".into(),
        Defect::HingeWithRopeKeys => "it is part hinge and part rope; delete what it holds".into(),
        Defect::RopeTooShort { length, gap } => {
            format!("{} is {length} m, but its ends are {gap:.1} m apart", labels::ROPE)
        }

        Defect::Goal(defect) => goal_words(defect),
        Defect::AimHasNoShip => "it is about no ship; choose one".into(),
        Defect::AimOnWrongSide { id, is_ours } => {
            format!("\"{id}\" is {}; choose another", if *is_ours { "yours" } else { "an enemy" })
        }

        // The file's words for these name no key and no coordinate.
        Defect::Worded(_)
        | Defect::TooMany { .. }
        | Defect::NoShips
        | Defect::FortFarInland
        | Defect::CutOffFromEnemies
        | Defect::CutOffFromGoal => cause.defect.to_string(),
        // Only the file can mend these in a class.
        Defect::ClassKeyMissing(_) | Defect::BadPolar | Defect::ClassInheritsTooDeeply => {
            cause.defect.to_string()
        }
    }
}

fn label_of(field: &Field) -> &str {
    match field {
        Field::TurnLimit => labels::TURN_LIMIT,
        Field::WindSpeed | Field::RouteSpeed => labels::SPEED,
        Field::ShiftTurn => labels::TURN,
        Field::Hull => labels::HULL,
        Field::Rigging => labels::RIGGING,
        Field::Crew => labels::CREW,
        Field::Spin => labels::SPIN,
        Field::Drag => labels::DRAG,
        Field::Height => labels::ABOVE_WATER,
        // The control for a circle's size gives twice this number.
        Field::CircleRadius => "its radius",
        Field::BlastDamage => labels::DAMAGE,
        Field::BlastRadius => labels::BLAST,
        Field::RopeLength => labels::ROPE,
        Field::ZoneRadius => labels::RADIUS,
        Field::Arrival => labels::ARRIVAL_TURN,
        Field::Key(key) => key,
    }
}

fn unknown_name_words(kind: &NameKind, name: &str, subjects: &[ProblemSubject]) -> String {
    let noun = match kind {
        NameKind::Material if matches!(subjects, [ProblemSubject::Ship(_)]) => {
            return format!(
                "her {} is made of the unknown \"{name}\"; choose another",
                labels::CLASS
            );
        }
        NameKind::Id => return format!("nothing is called \"{name}\"; delete what it holds"),
        NameKind::Class => labels::CLASS,
        NameKind::Material => labels::MATERIAL,
        NameKind::CollisionGroup => labels::GROUP,
        NameKind::Team => "side",
        NameKind::Ship => "ship",
        NameKind::ShipOrFort => "ship or fort",
        NameKind::Other(noun) => noun,
    };
    format!("there is no {noun} \"{name}\"; choose another")
}

fn misplacement_words(how: &Misplacement) -> String {
    match how {
        Misplacement::ShipOffMap { .. } | Misplacement::BodyOffMap => "is outside the map".into(),
        Misplacement::ShipOverEdge { length } => {
            format!("reaches outside the map's edge; she is {length} m long")
        }
        Misplacement::ShipOnLand => "is on land".into(),
        Misplacement::ShipOnShip { other } => format!("overlaps ship \"{other}\""),
        Misplacement::BodyOnLand => {
            format!("is on land; move it, or set its {} to {}", labels::MOTION, labels::FIXED)
        }
    }
}

fn goal_words(defect: &GoalDefect) -> String {
    match defect {
        GoalDefect::NoCentre | GoalDefect::NoRadius => "it has no ring; place a goal ring".into(),
        GoalDefect::NoTeam => format!("choose the side that it is {}", labels::FOR),
        GoalDefect::NoTurns | GoalDefect::HoldForNoTurns => {
            format!("set its {} to 1 or more", labels::TURNS)
        }
        GoalDefect::NoTarget => format!("it has no {}; choose one", labels::TARGET),
        GoalDefect::TeamHasNoShips(team) => {
            format!("it is {} \"{team}\", who have no ships", labels::FOR)
        }
        GoalDefect::SurvivalPastTurnLimit { limit } => {
            format!(
                "{} must be from 1 to the {}, which is {limit}",
                labels::TURNS,
                labels::TURN_LIMIT
            )
        }
        GoalDefect::TargetOnSameTeam(id) => {
            format!("its {} \"{id}\" is on the side that it is {}", labels::TARGET, labels::FOR)
        }
        // No control shows the term that is in the way, and choosing a goal starts it afresh.
        GoalDefect::HoldHasOwner
        | GoalDefect::ReachHasTurns
        | GoalDefect::HuntHasTurns
        | GoalDefect::SurvivalHasShip
        | GoalDefect::NeedlessZone => {
            format!("it has terms of another kind; change the {}, and change it back", labels::GOAL)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::Rules;
    use crate::scenario::compile;
    use crate::scenes::with;
    use serde_json::{Value, json};

    fn ship(id: &str, team: &str, x: u32) -> Value {
        json!({"id": id, "team": team, "class": "sloop", "position": [x, 100]})
    }

    /// The file's words and the editor's, for a good map with these keys changed.
    fn wordings(changes: Value) -> [String; 2] {
        let map = json!({
            "size": [800, 600],
            "ships": [ship("tern", "red", 100), ship("kite", "blue", 700)],
            "islands": [{"outline": [[300, 300], [400, 300], [400, 400], [300, 400]]}],
        });
        let map = serde_json::from_value(with(map, changes)).unwrap();
        let error = compile(map, Rules::shipped()).unwrap_err();
        [error.to_string(), super::of_first(error)]
    }

    #[test]
    fn the_file_is_told_of_its_keys_and_the_editor_of_its_controls() {
        let keg = |changes| {
            let shapes = json!([{"circle": {"radius": 2}}]);
            let keg =
                json!({"id": "keg", "motion": "dynamic", "position": [50, 500], "shapes": shapes});
            json!({"bodies": [with(keg, changes)]})
        };
        for (changes, in_file, in_editor) in [
            (
                keg(json!({"position": [350, 350]})),
                r#"body "keg" at [350, 350] is on land; move it, or make it static"#,
                r#""keg" is on land; move it, or set its Motion to fixed"#,
            ),
            (
                keg(json!({"charge": {"damage": 1, "radius": 0}})),
                r#"body "keg": "radius" is 0, but must be from 1 to 500"#,
                r#""keg": Blast is 0, but must be from 1 to 500"#,
            ),
            (
                json!({"turn_limit": 5, "goal": {"kind": "survive", "team": "red", "turns": 9}}),
                r#"the goal: "turns" must be from 1 to the map's "turn_limit", which is 5"#,
                "the goal: Turns must be from 1 to the Turn limit, which is 5",
            ),
            (
                json!({"goal": {"kind": "capture", "team": "red"}}),
                r#"the goal: "ship" is missing; give the id of the one that is hunted"#,
                "the goal: it has no Target; choose one",
            ),
            (
                json!({"wind": {"shifts": [{"turn": 3, "speed": 1}, {"turn": 3, "speed": 2}]}}),
                "wind: it shifts twice in turn 3; keep one of the two",
                "the wind, turn 3: it shifts twice; remove one shift with its ×",
            ),
            (
                json!({"classes": {"gig": {"from": "sloop", "beam": 0}}}),
                r#"class "gig": "beam" is 0, but must be from 1 to 100"#,
                r#"in the map's file, class "gig": "beam" is 0, but must be from 1 to 100"#,
            ),
        ] {
            assert_eq!(wordings(changes), [in_file, in_editor]);
        }
    }

    #[test]
    fn a_name_is_shown_as_it_is_even_if_it_reads_like_part_of_a_message() {
        let [_, in_editor] =
            wordings(json!({"ships": [ship("make it static at [1]", "red", 900)]}));
        assert_eq!(in_editor, r#"ship "make it static at [1]" is outside the map"#);
    }
}
