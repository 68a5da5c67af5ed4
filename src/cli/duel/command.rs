//! The `duel` commands, and those of them that pass one message at a time.

use super::carrier::{Incoming, Outgoing};
use super::network;
use super::side::{Record, brief, invite, report_end, report_turns, tell_plainly};
use crate::cli::turns::Turns;
use crate::cli::{console, opening};
use crate::duel::{Duel, DuelError, Invitation, random};
use crate::record::Slot;
use crate::sim::Orders;
use crate::text::{Diagnostic, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum DuelCommand {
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
    /// Give the match up, and print the code that says so
    Resign {
        #[command(flatten)]
        record: Record,
        #[command(flatten)]
        outgoing: Outgoing,
    },
    /// Wait for the other player on the network, and play on
    Host(network::HostArgs),
    /// Reach the host on the network, and play on
    Connect(network::ConnectArgs),
}

pub fn run(command: DuelCommand) -> Result<()> {
    match command {
        DuelCommand::New { map, record, outgoing, import } => {
            let duel = invite(&map, &import)?;
            let mut outputs = console::outputs(&duel.game().assets);
            let mut slot = Slot::new(outputs.claim(&record.path, None)?);
            outgoing.send(&duel.invitation().packet(), outputs, || slot.save(duel.game()))?;
            brief(&duel);
            Ok(())
        }
        DuelCommand::Join { incoming, record, map, import } => {
            let invitation = incoming.take(Invitation::read)?;
            // Joining again must not throw away the turns that have been played.
            if record.stored_duel().is_some_and(|duel| *duel.invitation() == invitation) {
                return Err(Diagnostic::in_file(
                    record.path.display(),
                    "it already holds this match",
                ));
            }
            let duel = join(invitation, map.as_deref(), &import)?;
            let mut outputs =
                console::outputs(&duel.game().assets).besides(incoming.wav.as_deref());
            Slot::new(outputs.claim(&record.path, None)?).save(duel.game())?;
            let scenario = duel.game().scenario();
            tell_plainly(
                "joined",
                &format!(
                    "you are {} on {}; the inviter sends first",
                    scenario.teams[1],
                    scenario.title()
                ),
            );
            brief(&duel);
            Ok(())
        }
        DuelCommand::Send { record, orders, outgoing } => {
            send(&record, orders.as_deref(), &outgoing)
        }
        DuelCommand::Receive { incoming, record } => {
            let (mut duel, mut slot) = record.open()?;
            let before = duel.game().clone();
            incoming.take(|packet| duel.receive(packet))?;
            slot.save(duel.game())?;
            report_turns(&duel, &before)?;
            report_end(&duel)?;
            match (duel.is_over(), duel.outgoing().is_some()) {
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
        DuelCommand::Resign { record, outgoing } => resign(&record, &outgoing),
        DuelCommand::Host(args) => network::host(args),
        DuelCommand::Connect(args) => network::connect(args),
    }
}

fn join(invitation: Invitation, map: Option<&Path>, import: &opening::Args) -> Result<Duel> {
    if let Some(map) = map {
        return Duel::join(import.open(map)?, invitation, random()?)
            .map_err(|refusal| Diagnostic::in_file(map.display(), refusal));
    }
    match invitation.find_map() {
        Err(refusal @ DuelError::NeedsMap(_)) => {
            Err(Diagnostic::new(format!("{refusal}: give it with --map")))
        }
        found => Ok(Duel::join(found?, invitation, random()?)?),
    }
}

fn resign(record: &Record, outgoing: &Outgoing) -> Result<()> {
    let (mut duel, mut slot) = record.open()?;
    duel.resign().map_err(|refusal| record.blame(refusal))?;
    let packet = duel.outgoing().ok_or(record.blame(DuelError::Over))?;
    outgoing.send(&packet, console::outputs(&duel.game().assets), || slot.save(duel.game()))?;
    console::tell("resigned", "send this code, or host or connect once more, to say so");
    Ok(())
}

fn send(record: &Record, orders: Option<&Path>, outgoing: &Outgoing) -> Result<()> {
    let (mut duel, mut slot) = record.open()?;
    let outputs = console::outputs(&duel.game().assets).besides(orders);
    let (now, scenario) = (duel.game().snapshot(), duel.game().scenario());
    let given = orders.map(|path| Turns::read(Some(path), now, scenario)?.orders(now, scenario));
    let orders = given.transpose()?.or(duel.planned());
    for (id, _) in orders.iter().flat_map(Orders::iter) {
        if now.ship(id).condition.prize_of.is_some() && now.owner(id, scenario) != duel.state().team
        {
            console::tell(
                "note",
                format!(
                    "\"{}\" has been taken as a prize, so her orders are left out",
                    scenario.ship(id).id
                ),
            );
        }
    }
    if !(duel.is_over() && duel.outgoing().is_some()) {
        duel.fix(&orders.unwrap_or_default()).map_err(|refusal| record.blame(refusal))?;
    }
    let packet = duel
        .outgoing()
        .ok_or(record.blame(DuelError::InviterFirst(duel.game().turns_played() + 1)))?;
    outgoing.send(&packet, outputs, || slot.save(duel.game()))
}
