//! `duel host` and `duel connect`: a duel over TCP, without a window.

use super::inviting::invite;
use super::output::{print_briefing, report_end, report_turns, tell_printable};
use super::record_file::DuelRecord;
use crate::ai::{ComputerPlayers, Level};
use crate::cli::turns::Turns;
use crate::cli::{console, opening};
use crate::duel::{
    ANYWHERE, ConnectionStatus, Duel, DuelError, Invitation, TcpTransport, Transport, random,
};
use crate::link::invitation_in;
use crate::record::Slot;
use crate::sim::Orders;
use crate::text::{Diagnostic, Result, limits};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long to wait for the other player's confirmation, when all that was asked for was played in an earlier run.
const CONFIRMATION_WAIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct HostArgs {
    /// The map of a new match. Without it, the match in the record goes on
    map: Option<PathBuf>,
    /// Where to wait for the other player
    #[arg(long, value_name = "ADDRESS", default_value = ANYWHERE)]
    listen: String,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Args)]
pub struct ConnectArgs {
    /// The host's name or address, with a port if it is not the usual one
    address: String,
    /// The invitation or its link. Without it, the match in the record goes on
    code: Vec<String>,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Args)]
struct PlayArgs {
    #[command(flatten)]
    record: DuelRecord,
    /// Your orders, with one entry for each turn from the match's start
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// Let a computer captain give your orders: easy, normal or hard
    #[arg(long, value_name = "LEVEL", conflicts_with = "orders")]
    ai: Option<Level>,
    /// Stop once the match has this many turns [default: as many as the orders file has, or all]
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    /// Give up after so long with no progress
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    wait: u32,
    #[command(flatten)]
    import: opening::Args,
}

pub fn host(HostArgs { map, listen, play }: HostArgs) -> Result<()> {
    let (duel, mut slot) = match map {
        Some(map) => play.begin(invite(&map, &play.import)?)?,
        None => play.record.open()?,
    };
    if !duel.is_inviter() {
        return Err(play.record.blame("this is the guest's record, so use `duel connect`"));
    }
    let orders = play.read_orders(&duel)?;
    let transport = TcpTransport::host(&listen, &duel)?;
    slot.save(duel.game())?;
    console::print(|out| writeln!(out, "{}", duel.state().invitation))?;
    console::tell("listening", transport.addresses.as_deref().unwrap_or_default());
    play.run(duel, slot, transport, &orders)
}

pub fn connect(ConnectArgs { address, code, play }: ConnectArgs) -> Result<()> {
    let invitation =
        if code.is_empty() { None } else { Some(invitation_in(&code.join(" "))?.invitation) };
    let mut open_transport = None;
    let (mut duel, mut slot) = match invitation {
        Some(invitation) if !play.record.holds(&invitation) => {
            let (duel, transport) = play.join(&address, invitation)?;
            open_transport = transport;
            play.begin(duel)?
        }
        _ => play.record.open()?,
    };
    if duel.is_inviter() {
        return Err(play.record.blame("this is the inviter's record, so use `duel host`"));
    }
    let orders = play.read_orders(&duel)?;
    duel.state_mut().ensure_private_bytes(random()?);
    slot.save(duel.game())?;
    let transport =
        open_transport.unwrap_or_else(|| TcpTransport::connect(&address, duel.invitation(), false));
    play.run(duel, slot, transport, &orders)
}

impl PlayArgs {
    fn begin(&self, duel: Duel) -> Result<(Duel, Slot)> {
        let outputs = console::outputs(&duel.game().assets).also_read(self.orders.as_deref());
        let slot = self.record.claim_for_new_match(outputs)?;
        print_briefing(&duel);
        Ok((duel, slot))
    }

    fn read_orders(&self, duel: &Duel) -> Result<Turns> {
        limits::at_most(self.turns.unwrap_or(0), limits::TURNS, "turns")?;
        Turns::read(self.orders.as_deref(), &duel.game().start.snapshot, duel.game().scenario())
    }

    /// A custom map is asked of the host, over a connection that is then kept.
    fn join(&self, address: &str, invitation: Invitation) -> Result<(Duel, Option<TcpTransport>)> {
        match invitation.find_map() {
            Err(DuelError::NeedsMap(_)) => {
                let mut transport = TcpTransport::connect(address, &invitation, true);
                let deadline = self.deadline();
                let mut told = transport.status.clone();
                while transport.map.is_none() && Instant::now() < deadline {
                    transport.receive().transpose()?;
                    report_status_and_sleep(&transport, &mut told);
                }
                let game = transport.map.take().ok_or_else(|| self.gave_up())?;
                Ok((Duel::join(game, invitation, random()?)?, Some(transport)))
            }
            found => Ok((Duel::join(found?, invitation, random()?)?, None)),
        }
    }

    fn run(
        &self,
        mut duel: Duel,
        mut slot: Slot,
        mut transport: TcpTransport,
        orders: &Turns,
    ) -> Result<()> {
        let outcome = self.exchange(&mut duel, &mut slot, &mut transport, orders);
        transport.close();
        outcome?;
        report_end(&duel)
    }

    fn exchange(
        &self,
        duel: &mut Duel,
        slot: &mut Slot,
        transport: &mut TcpTransport,
        orders: &Turns,
    ) -> Result<()> {
        let last_turn = self.last_turn(orders);
        let is_done = |duel: &Duel| duel.is_over() || duel.game().turns_played() >= last_turn;
        let mut deadline = self.deadline();
        if is_done(duel) {
            deadline = deadline.min(Instant::now() + CONFIRMATION_WAIT);
        }
        let mut told = ConnectionStatus::Waiting(None);
        loop {
            let before = duel.game().clone();
            if !is_done(duel) && duel.fixed().is_none() {
                duel.fix(&self.next_orders(duel, orders)?)?;
                slot.save(duel.game())?;
            }
            transport.send(&duel.offer());
            if is_done(duel) && duel.is_confirmed_by(transport) {
                return Ok(());
            }
            if duel.receive_from(transport)? {
                slot.save(duel.game())?;
                report_turns(duel, &before)?;
                deadline = self.deadline();
            } else if Instant::now() < deadline {
                report_status_and_sleep(transport, &mut told);
            } else if is_done(duel) {
                console::tell(
                    "note",
                    "the other player has not said that the last message arrived",
                );
                return Ok(());
            } else {
                return Err(self.gave_up());
            }
        }
    }

    /// The command stops once the match has this many turns.
    fn last_turn(&self, orders: &Turns) -> usize {
        match self.turns {
            Some(turns) => turns,
            None if orders.has_file() => orders.count,
            None => usize::MAX,
        }
    }

    fn next_orders(&self, duel: &Duel, orders: &Turns) -> Result<Orders> {
        let game = duel.game();
        match self.ai {
            Some(level) => {
                Ok(ComputerPlayers::one(duel.state().team, level, 0).orders(&game.recent_turns()))
            }
            None => orders.orders(game.snapshot(), game.scenario()),
        }
    }

    fn deadline(&self) -> Instant {
        Instant::now() + Duration::from_secs(self.wait.into())
    }

    fn gave_up(&self) -> Diagnostic {
        Diagnostic::new(format!(
            "nothing came from the other player in {} s; every turn played so far is in the record",
            self.wait
        ))
    }
}

/// Says what has become of the connection since `told`, and waits a moment.
fn report_status_and_sleep(transport: &TcpTransport, told: &mut ConnectionStatus) {
    if transport.status != *told {
        match &transport.status {
            ConnectionStatus::Connected => console::tell("connected", "the other player is here"),
            ConnectionStatus::Waiting(Some(why)) => tell_printable("waiting", why),
            ConnectionStatus::Waiting(None) => {}
        }
        told.clone_from(&transport.status);
    }
    std::thread::sleep(Duration::from_millis(5));
}
