//! The `duel` commands, and those of them that pass one message at a time.

use super::carrier::{Incoming, Outgoing};
use super::inviting::invite;
use super::network;
use super::output::{print_briefing, report_end, report_turns, tell_printable};
use super::record_file::DuelRecord;
use crate::cli::turns::Turns;
use crate::cli::{console, opening};
use crate::duel::{Duel, DuelError, random};
use crate::link::LinkedInvitation;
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
        record: DuelRecord,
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
        record: DuelRecord,
        /// The map, if it is a custom one that did not come in a link
        #[arg(long, value_name = "MAP")]
        map: Option<PathBuf>,
        #[command(flatten)]
        import: opening::Args,
    },
    /// Fix your orders for the next turn, and print your code
    Send {
        #[command(flatten)]
        record: DuelRecord,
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
        record: DuelRecord,
    },
    /// Give the match up, and print the code that says so
    Resign {
        #[command(flatten)]
        record: DuelRecord,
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
            start(&map, &record, &outgoing, &import)
        }
        DuelCommand::Join { incoming, record, map, import } => {
            join(&incoming, &record, map.as_deref(), &import)
        }
        DuelCommand::Send { record, orders, outgoing } => {
            send(&record, orders.as_deref(), &outgoing)
        }
        DuelCommand::Receive { incoming, record } => receive(&incoming, &record),
        DuelCommand::Resign { record, outgoing } => resign(&record, &outgoing),
        DuelCommand::Host(args) => network::host(args),
        DuelCommand::Connect(args) => network::connect(args),
    }
}

fn start(
    map: &Path,
    record: &DuelRecord,
    outgoing: &Outgoing,
    import: &opening::Args,
) -> Result<()> {
    let duel = invite(map, import)?;
    let mut outputs = console::outputs(&duel.game().assets);
    let mut slot = Slot::new(outputs.claim(&record.path, None)?);
    outgoing.send(&duel.invitation().packet(), outputs, || slot.save(duel.game()))?;
    print_briefing(&duel);
    Ok(())
}

fn join(
    incoming: &Incoming,
    record: &DuelRecord,
    map: Option<&Path>,
    import: &opening::Args,
) -> Result<()> {
    let linked = incoming.take_invitation()?;
    // Joining again must not throw away the turns that have been played.
    if record.stored_duel().is_some_and(|duel| *duel.invitation() == linked.invitation) {
        return Err(record.blame("it already holds this match"));
    }
    let duel = accept_invitation(linked, map, import)?;
    let mut outputs = console::outputs(&duel.game().assets).also_read(incoming.wav.as_deref());
    Slot::new(outputs.claim(&record.path, None)?).save(duel.game())?;
    let scenario = duel.game().scenario();
    let team = &scenario.teams[duel.state().team.0];
    let title = scenario.title();
    tell_printable("joined", &format!("you are {team} on {title}; the inviter sends first"));
    print_briefing(&duel);
    Ok(())
}

fn accept_invitation(
    linked: LinkedInvitation,
    map: Option<&Path>,
    import: &opening::Args,
) -> Result<Duel> {
    if let Some(map) = map {
        return Duel::join(import.open(map)?, linked.invitation, random()?)
            .map_err(|refusal| Diagnostic::in_file(map.display(), refusal));
    }
    let Some(map) = linked.map() else {
        let refusal = DuelError::NeedsMap(linked.invitation.needed_map());
        return Err(Diagnostic::new(format!("{refusal}: give it with --map")));
    };
    Ok(Duel::join(map.open()?, linked.invitation, random()?)?)
}

fn resign(record: &DuelRecord, outgoing: &Outgoing) -> Result<()> {
    let (mut duel, mut slot) = record.open()?;
    duel.resign().map_err(|refusal| record.blame(refusal))?;
    let packet = duel.outgoing().ok_or(record.blame(DuelError::Over))?;
    outgoing.send(&packet, console::outputs(&duel.game().assets), || slot.save(duel.game()))?;
    console::tell("resigned", "send this code, or host or connect once more, to say so");
    Ok(())
}

fn receive(incoming: &Incoming, record: &DuelRecord) -> Result<()> {
    let (mut duel, mut slot) = record.open()?;
    let before = duel.game().clone();
    incoming.take(|packet| duel.receive(packet))?;
    slot.save(duel.game())?;
    report_turns(&duel, &before)?;
    report_end(&duel)?;
    if !duel.is_over() {
        let turn = duel.game().turns_played() + 1;
        console::tell("next", format!("send your orders for turn {turn}"));
    } else if duel.outgoing().is_some() {
        console::tell("next", "send once more, so that the other player sees the last turn");
    }
    Ok(())
}

fn send(record: &DuelRecord, orders_file: Option<&Path>, outgoing: &Outgoing) -> Result<()> {
    let (mut duel, mut slot) = record.open()?;
    let outputs = console::outputs(&duel.game().assets).also_read(orders_file);
    let orders = if orders_file.is_some() {
        let now = duel.game().snapshot();
        let scenario = duel.game().scenario();
        Turns::read(orders_file, now, scenario)?.orders(now, scenario)?
    } else {
        duel.planned().unwrap_or_default()
    };
    note_lost_ships(&duel, &orders);
    // Once the match is over there are no orders to fix, but there may be a last message to send.
    let is_last_message = duel.is_over() && duel.outgoing().is_some();
    if !is_last_message {
        duel.fix(&orders).map_err(|refusal| record.blame(refusal))?;
    }
    let Some(packet) = duel.outgoing() else {
        return Err(record.blame(DuelError::InviterFirst(duel.game().turns_played() + 1)));
    };
    outgoing.send(&packet, outputs, || slot.save(duel.game()))
}

/// Tells of each ship that has orders, but that the other player holds as a prize.
fn note_lost_ships(duel: &Duel, orders: &Orders) {
    let now = duel.game().snapshot();
    let scenario = duel.game().scenario();
    for (id, _) in orders.iter() {
        let is_prize = now.ship(id).condition.prize_of.is_some();
        if is_prize && now.owner(id, scenario) != duel.state().team {
            let name = &scenario.ship(id).id;
            let note = format!("\"{name}\" has been taken as a prize, so her orders are left out");
            console::tell("note", note);
        }
    }
}
