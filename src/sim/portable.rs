//! How a stage and a snapshot are handed to a page's worker. Fields name these in `#[serde(with)]`.

/// A stage travels as its scenario. Job after job brings the same one, so the last few are kept with
/// all that has been worked out from them.
pub mod stage {
    use crate::sim::stage::Stage;
    use crate::text::parcel::{pack, unpack};
    use serde::{Deserialize, Deserializer, Serializer};
    use serde_bytes::ByteBuf;
    use std::collections::VecDeque;
    use std::sync::{Arc, Mutex, PoisonError};

    const MOST_KEPT: usize = 4;

    #[derive(Clone)]
    struct Packed {
        stage: Arc<Stage>,
        bytes: Arc<[u8]>,
    }

    /// The latest comes first.
    static RECENT: Mutex<VecDeque<Packed>> = Mutex::new(VecDeque::new());

    fn recall_or_make(
        is_wanted: impl Fn(&Packed) -> bool,
        make: impl FnOnce() -> Packed,
    ) -> Packed {
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = recent.iter().position(is_wanted).and_then(|place| recent.remove(place));
        let packed = kept.unwrap_or_else(make);
        recent.push_front(packed.clone());
        recent.truncate(MOST_KEPT);
        packed
    }

    pub fn serialize<S: Serializer>(stage: &Arc<Stage>, to: S) -> Result<S::Ok, S::Error> {
        let make = || Packed { stage: stage.clone(), bytes: pack(&stage.scenario).into() };
        to.serialize_bytes(&recall_or_make(|kept| Arc::ptr_eq(&kept.stage, stage), make).bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Stage>, D::Error> {
        let bytes = ByteBuf::deserialize(from)?;
        let make = || Packed { stage: Stage::new(unpack(&bytes)), bytes: bytes.as_slice().into() };
        Ok(recall_or_make(|kept| *kept.bytes == **bytes, make).stage)
    }
}

/// A snapshot travels with what a record leaves out of it, and a plan still needs: the open orders,
/// and a duellist's cut.
pub mod snapshot {
    use crate::geometry::Vec2;
    use crate::scenario::TeamId;
    use crate::sim::open_orders::OpenOrders;
    use crate::sim::snapshot::Snapshot;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    pub(super) struct Whole {
        stored: Snapshot,
        open: OpenOrders,
        duellist: Option<TeamId>,
        /// There is a list for each ship.
        later_stops: Vec<Vec<Vec2>>,
    }

    impl Whole {
        pub(super) fn of(snapshot: &Snapshot) -> Self {
            Self {
                stored: snapshot.clone(),
                open: snapshot.open.clone(),
                duellist: snapshot.duellist,
                later_stops: snapshot.ships.iter().map(|it| it.helm.later_stops.clone()).collect(),
            }
        }

        pub(super) fn into_snapshot(self) -> Snapshot {
            let mut snapshot = Snapshot { open: self.open, duellist: self.duellist, ..self.stored };
            for (ship, stops) in snapshot.ships.iter_mut().zip(self.later_stops) {
                ship.helm.later_stops = stops;
            }
            snapshot
        }
    }

    pub fn serialize<S: Serializer>(snapshot: &Snapshot, to: S) -> Result<S::Ok, S::Error> {
        Whole::of(snapshot).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Snapshot, D::Error> {
        Whole::deserialize(from).map(Whole::into_snapshot)
    }
}

pub mod snapshots {
    use crate::sim::portable::snapshot::Whole;
    use crate::sim::snapshot::Snapshot;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(snapshots: &[Snapshot], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(snapshots.iter().map(Whole::of))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Snapshot>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().map(Whole::into_snapshot).collect())
    }
}
