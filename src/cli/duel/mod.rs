//! `duel`: a match between two players, each with a record of her own.

mod carrier;
mod network;

use crate::cli::{console, opening, turns};
use crate::files;
use crate::game::{self, Slot};
use crate::link::{self, Duel, DuelError, Invitation, MapReference};
use crate::report::Table;
use crate::text::{Diagnostic, Result, printable};
use carrier::{Incoming, Outgoing};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a match as the first team, and print the invitation
    New {
        /// A map file, or a map's name
        map: PathBuf,
        #[command(flatten)]
        record: Record,
        #[command(flatten)]
        outgoing: Outgoing,
        #[command(flatten)]
        import: opening::Args,
    },
    /// Join as the second team
    Join {
        #[command(flatten)]
        incoming: Incoming,
        #[command(flatten)]
        record: Record,
        /// The map, if it is a custom one
        #[arg(long, value_name = "MAP")]
        map: Option<PathBuf>,
        #[command(flatten)]
        import: opening::Args,
    },
    /// Fix your orders for the next turn, and print your code
    Send {
        #[command(flatten)]
        record: Record,
        /// Its first entry is taken, for your ships only [default: every order stands]
        #[arg(long, value_name = "FILE")]
        orders: Option<PathBuf>,
        #[command(flatten)]
        outgoing: Outgoing,
    },
    /// Take the other player's code, and play the turn that it completes
    Receive {
        #[command(flatten)]
        incoming: Incoming,
        #[command(flatten)]
        record: Record,
    },
    /// Wait for the other player on the network, and play on
    Host(network::HostArgs),
    /// Reach the host on the network, and play on
    Connect(network::ConnectArgs),
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Record {
    /// Your side of the match. It holds your secrets, so keep it to yourself until the end
    #[arg(long = "record", value_name = "FILE")]
    path: PathBuf,
}

impl Record {
    fn slot(&self) -> Slot {
        Slot::at(self.path.clone())
    }

    fn open(&self) -> Result<(Duel, Slot)> {
        let slot = self.slot();
        let record = console::warning(|warnings| {
            game::open_record(game::read_source(&self.path)?, warnings)
        })?;
        Ok((Duel::resume(record).map_err(|refusal| self.blame(refusal))?, slot))
    }

    /// For a new match on the network, where a command that is given again must not undo the old one.
    fn vacant(&self) -> Result<Slot> {
        if files::is_file(&self.path)
            && self.open().is_ok_and(|(duel, _)| !duel.is_over() && duel.game().turns_played() > 0)
        {
            let cause = "it holds an unfinished duel; leave out the map or invitation to go on with it, or name another file";
            return Err(Diagnostic::in_file(self.path.display(), cause));
        }
        Ok(self.slot())
    }

    fn blame(&self, refusal: DuelError) -> Diagnostic {
        Diagnostic::in_file(self.path.display(), refusal)
    }
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::New { map, record, outgoing, import } => {
            let duel = invite(&map, &import)?;
            outgoing.send(&duel.invitation().packet(), || record.slot().save(&duel.record()))
        }
        Command::Join { incoming, record, map, import } => {
            let invitation = incoming.take(Invitation::read)?;
            // Joining again must not throw away the turns that have been played.
            if files::is_file(&record.path)
                && record.open().is_ok_and(|(duel, _)| *duel.invitation() == invitation)
            {
                return Err(Diagnostic::in_file(
                    record.path.display(),
                    "it already holds this match",
                ));
            }
            let duel = join(invitation, map.as_deref(), &import)?;
            record.slot().save(&duel.record())?;
            let scenario = duel.game().scenario();
            tell_plainly(
                "joined",
                &format!(
                    "you are {} on {}; the inviter sends first",
                    scenario.teams[1],
                    scenario.title()
                ),
            );
            Ok(())
        }
        Command::Send { record, orders, outgoing } => send(&record, orders.as_deref(), &outgoing),
        Command::Receive { incoming, record } => {
            let (mut duel, mut slot) = record.open()?;
            let before = duel.game().turns_played();
            incoming.take(|packet| duel.receive(packet))?;
            slot.save(&duel.record())?;
            report_turns(&duel, before)?;
            report_end(&duel)?;
            match (duel.is_over(), duel.is_inviter()) {
                (false, _) => console::tell(
                    "next",
                    format!("send your orders for turn {}", duel.game().turns_played() + 1),
                ),
                (true, true) => console::tell(
                    "next",
                    "send once more, so that the other player sees the last turn",
                ),
                (true, false) => {}
            }
            Ok(())
        }
        Command::Host(args) => network::host(args),
        Command::Connect(args) => network::connect(args),
    }
}

fn invite(map: &Path, import: &opening::Args) -> Result<Duel> {
    let game = import.open(map)?;
    let chart = MapReference::of(&game);
    let invited = Duel::invite(game, chart, [link::random()?, link::random()?]);
    invited.map_err(|refusal| Diagnostic::in_file(map.display(), refusal))
}

fn join(invitation: Invitation, map: Option<&Path>, import: &opening::Args) -> Result<Duel> {
    match map {
        Some(map) => Duel::join(import.open(map)?, invitation)
            .map_err(|refusal| Diagnostic::in_file(map.display(), refusal)),
        None => {
            invitation.find_map().and_then(|game| Duel::join(game, invitation)).map_err(|refusal| {
                match refusal {
                    DuelError::NeedsMap => {
                        Diagnostic::new(format!("{refusal}: give it with --map"))
                    }
                    other => other.into(),
                }
            })
        }
    }
}

fn send(record: &Record, orders: Option<&Path>, outgoing: &Outgoing) -> Result<()> {
    let (mut duel, mut slot) = record.open()?;
    let given = orders.map(|path| turns::read(path, duel.game().scenario())).transpose()?;
    let orders = given.map(|turns| turns.into_iter().next().unwrap_or_default()).or(duel.fixed());
    if !(duel.is_over() && duel.is_inviter()) {
        duel.fix(&orders.unwrap_or_default()).map_err(|refusal| record.blame(refusal))?;
    }
    let packet = duel
        .outgoing()
        .ok_or(record.blame(DuelError::InviterFirst(duel.game().turns_played() + 1)))?;
    outgoing.send(&packet, || slot.save(&duel.record()))
}

/// What happened in the turns since so many had been played.
fn report_turns(duel: &Duel, since: usize) -> Result<()> {
    let game = duel.game();
    (since..game.turns_played()).try_for_each(|index| {
        console::print(|out| Table::write_events(out, &game.replay(index), game.scenario()))
    })
}

fn report_end(duel: &Duel) -> Result<()> {
    console::print(|out| Table::write_state(out, duel.game().snapshot(), duel.game().scenario()))
}

fn tell_plainly(label: &str, text: &str) {
    console::tell(label, printable(text));
}
