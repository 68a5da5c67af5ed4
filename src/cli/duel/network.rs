//! `duel host` and `duel connect`: a duel over TCP, without a window.

use super::side::{Record, invite, report_end, report_turns, tell_plainly};
use crate::ai::{ComputerPlayers, Level};
use crate::cli::{console, opening, turns};
use crate::duel::{DEFAULT_PORT, Duel, DuelError, Invitation, News, TcpTransport, local_addresses};
use crate::record::Slot;
use crate::sim::Orders;
use crate::text::{Diagnostic, Result, limits};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// For the other player's last word, when all that was asked for was played in an earlier run.
const FAREWELL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct HostArgs {
    /// The map of a new match. Without it, the match in the record goes on
    map: Option<PathBuf>,
    /// Where to wait for the other player
    #[arg(long, value_name = "ADDRESS", default_value_t = format!("0.0.0.0:{DEFAULT_PORT}"))]
    listen: String,
    #[command(flatten)]
    play: Play,
}

#[derive(clap::Args)]
pub struct ConnectArgs {
    /// The host's name or address, with a port if it is not the usual one
    address: String,
    /// The invitation. Without it, the match in the record goes on
    code: Vec<String>,
    #[command(flatten)]
    play: Play,
}

#[derive(clap::Args)]
struct Play {
    #[command(flatten)]
    record: Record,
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
        return Err(Diagnostic::in_file(
            play.record.path.display(),
            "this is the guest's record, so use `duel connect`",
        ));
    }
    let (orders, (wire, address)) = (play.read_orders(&duel)?, TcpTransport::host(&listen, &duel)?);
    slot.save(&duel.record())?;
    console::print(|out| writeln!(out, "{}", duel.state.invitation))?;
    console::tell("listening", local_addresses(address));
    play.run(duel, slot, wire, &orders)
}

pub fn connect(ConnectArgs { address, code, play }: ConnectArgs) -> Result<()> {
    let invitation =
        (!code.is_empty()).then(|| Invitation::read(&code.concat().parse()?)).transpose()?;
    let (duel, mut slot, wire) = match (play.record.open(), invitation) {
        (Ok((duel, slot)), given)
            if given.as_ref().is_none_or(|given| given == duel.invitation()) =>
        {
            (duel, slot, None)
        }
        (Err(error), None) => return Err(error),
        (_, invitation) => {
            let (duel, wire) = play.join(&address, invitation.ok_or(DuelError::NotInvitation)?)?;
            let (duel, slot) = play.begin(duel)?;
            (duel, slot, wire)
        }
    };
    if duel.is_inviter() {
        return Err(Diagnostic::in_file(
            play.record.path.display(),
            "this is the inviter's record, so use `duel host`",
        ));
    }
    let orders = play.read_orders(&duel)?;
    slot.save(&duel.record())?;
    let wire = wire.unwrap_or_else(|| TcpTransport::connect(&address, duel.invitation(), false));
    play.run(duel, slot, wire, &orders)
}

impl Play {
    fn begin(&self, duel: Duel) -> Result<(Duel, Slot)> {
        let outputs = console::outputs(&duel.game().assets).besides(self.orders.as_deref());
        Ok((duel, self.record.vacant(outputs)?.into_slot()?))
    }

    fn read_orders(&self, duel: &Duel) -> Result<Vec<Orders>> {
        limits::at_most(self.turns.unwrap_or(0), limits::TURNS, "turns")?;
        self.orders
            .as_ref()
            .map_or(Ok(Vec::new()), |path| turns::read(path, duel.game().scenario()))
    }

    /// A custom map is asked of the host, over a wire that is then kept.
    fn join(&self, address: &str, invitation: Invitation) -> Result<(Duel, Option<TcpTransport>)> {
        match invitation.find_map() {
            Err(DuelError::NeedsMap) => {
                let (wire, deadline) =
                    (TcpTransport::connect(address, &invitation, true), self.deadline());
                loop {
                    if let News::Map(game) =
                        self.await_news(&wire, deadline)?.ok_or_else(|| self.gave_up())?
                    {
                        return Ok((Duel::join(*game, invitation)?, Some(wire)));
                    }
                }
            }
            found => Ok((Duel::join(found?, invitation)?, None)),
        }
    }

    fn run(
        &self,
        mut duel: Duel,
        mut slot: Slot,
        wire: TcpTransport,
        orders: &[Orders],
    ) -> Result<()> {
        let outcome = self.exchange(&mut duel, &mut slot, &wire, orders);
        wire.close();
        outcome.and_then(|()| report_end(&duel))
    }

    fn exchange(
        &self,
        duel: &mut Duel,
        slot: &mut Slot,
        wire: &TcpTransport,
        orders: &[Orders],
    ) -> Result<()> {
        let last = self.turns.or(self.orders.as_ref().map(|_| orders.len())).unwrap_or(usize::MAX);
        let is_done = |duel: &Duel| duel.is_over() || duel.game().turns_played() >= last;
        let mut deadline = if is_done(duel) {
            self.deadline().min(Instant::now() + FAREWELL)
        } else {
            self.deadline()
        };
        loop {
            let (game, played) = (duel.game(), duel.game().turns_played());
            if !is_done(duel) && duel.fixed().is_none() {
                let thought = self.ai.map(|level| {
                    ComputerPlayers::one(duel.state.team, level, 0)
                        .orders(&game.stage, game.snapshot())
                });
                duel.fix(&thought.or(orders.get(played).cloned()).unwrap_or_default())?;
                slot.save(&duel.record())?;
            }
            wire.offer(duel);
            loop {
                let (theirs, packet) = match self.await_news(wire, deadline)? {
                    Some(News::Status(theirs, packet)) => (theirs, packet),
                    Some(_) => continue,
                    None if is_done(duel) => {
                        console::tell(
                            "note",
                            "the other player has not said that the last turn arrived",
                        );
                        return Ok(());
                    }
                    None => return Err(self.gave_up()),
                };
                if is_done(duel) && theirs >= played {
                    return Ok(());
                }
                if packet.map_or(Ok(false), |packet| wire.deliver(&packet, duel))? {
                    slot.save(&duel.record())?;
                    report_turns(duel, played)?;
                    if is_done(duel) && theirs >= duel.game().turns_played() {
                        wire.offer(duel);
                        return Ok(());
                    }
                    deadline = self.deadline();
                    break;
                }
            }
        }
    }

    /// `None` once the deadline has passed.
    fn await_news(&self, wire: &TcpTransport, deadline: Instant) -> Result<Option<News>> {
        let news = deadline.checked_duration_since(Instant::now()).and_then(|left| wire.news(left));
        match &news {
            Some(News::Connected) => console::tell("connected", "the other player is here"),
            Some(News::Lost(why)) => tell_plainly("waiting", why),
            Some(News::Failed(error)) => return Err(error.clone()),
            _ => {}
        }
        Ok(news)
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
