//! `duel host` and `duel connect`: a duel over TCP, without a window.

use super::side::{Record, brief, invite, report_end, report_turns, tell_plainly};
use crate::ai::{ComputerPlayers, Level};
use crate::cli::turns::Turns;
use crate::cli::{console, opening};
use crate::duel::{
    ANYWHERE, Duel, DuelError, Invitation, LinkStatus, TcpTransport, Transport, random,
};
use crate::record::Slot;

use crate::text::{Diagnostic, Result, limits};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long to wait for the other player's last word, when all that was asked for was played in an earlier run.
const FAREWELL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct HostArgs {
    /// The map of a new match. Without it, the match in the record goes on
    map: Option<PathBuf>,
    /// Where to wait for the other player
    #[arg(long, value_name = "ADDRESS", default_value = ANYWHERE)]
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
    let (orders, link) = (play.read_orders(&duel)?, TcpTransport::host(&listen, &duel)?);
    slot.save(duel.game())?;
    console::print(|out| writeln!(out, "{}", duel.state().invitation))?;
    console::tell("listening", link.addresses.as_deref().unwrap_or_default());
    play.run(duel, slot, link, &orders)
}

pub fn connect(ConnectArgs { address, code, play }: ConnectArgs) -> Result<()> {
    let invitation =
        (!code.is_empty()).then(|| Invitation::read(&code.join(" ").parse()?)).transpose()?;
    let is_new = |given: &Invitation| {
        play.record.stored_duel().is_none_or(|duel| duel.invitation() != given)
    };
    let ((mut duel, mut slot), link) = match invitation.filter(is_new) {
        Some(invitation) => {
            let (duel, link) = play.join(&address, invitation)?;
            (play.begin(duel)?, link)
        }
        None => (play.record.open()?, None),
    };
    if duel.is_inviter() {
        return Err(Diagnostic::in_file(
            play.record.path.display(),
            "this is the inviter's record, so use `duel host`",
        ));
    }
    let orders = play.read_orders(&duel)?;
    duel.state_mut().make_seat_her_own(random()?);
    slot.save(duel.game())?;
    let link = link.unwrap_or_else(|| TcpTransport::connect(&address, duel.invitation(), false));
    play.run(duel, slot, link, &orders)
}

impl Play {
    fn begin(&self, duel: Duel) -> Result<(Duel, Slot)> {
        let outputs = console::outputs(&duel.game().assets).besides(self.orders.as_deref());
        let slot = self.record.vacant(outputs)?;
        brief(&duel);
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
                let (mut link, deadline) =
                    (TcpTransport::connect(address, &invitation, true), self.deadline());
                let mut told = link.status.clone();
                while link.map.is_none() && Instant::now() < deadline {
                    link.receive().transpose()?;
                    pause(&link, &mut told);
                }
                let game = link.map.take().ok_or_else(|| self.gave_up())?;
                Ok((Duel::join(game, invitation, random()?)?, Some(link)))
            }
            found => Ok((Duel::join(found?, invitation, random()?)?, None)),
        }
    }

    fn run(
        &self,
        mut duel: Duel,
        mut slot: Slot,
        mut link: TcpTransport,
        orders: &Turns,
    ) -> Result<()> {
        let outcome = self.exchange(&mut duel, &mut slot, &mut link, orders);
        link.close();
        outcome.and_then(|()| report_end(&duel))
    }

    fn exchange(
        &self,
        duel: &mut Duel,
        slot: &mut Slot,
        link: &mut TcpTransport,
        orders: &Turns,
    ) -> Result<()> {
        let last = self.turns.or(self.orders.as_ref().map(|_| orders.count)).unwrap_or(usize::MAX);
        let is_done = |duel: &Duel| duel.is_over() || duel.game().turns_played() >= last;
        let mut deadline = if is_done(duel) {
            self.deadline().min(Instant::now() + FAREWELL)
        } else {
            self.deadline()
        };
        let mut told = LinkStatus::Waiting(None);
        loop {
            let game = duel.game().clone();
            if !is_done(duel) && duel.fixed().is_none() {
                let thought = self.ai.map(|level| {
                    ComputerPlayers::one(duel.state().team, level, 0).orders(&game.recent_turns())
                });
                duel.fix(
                    &thought.map_or_else(|| orders.orders(game.snapshot(), game.scenario()), Ok)?,
                )?;
                slot.save(duel.game())?;
            }
            link.send(&duel.offer());
            if is_done(duel) && duel.is_confirmed_by(link) {
                return Ok(());
            } else if duel.receive_from(link)? {
                slot.save(duel.game())?;
                report_turns(duel, &game)?;
                deadline = self.deadline();
            } else if Instant::now() < deadline {
                pause(link, &mut told);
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
fn pause(link: &TcpTransport, told: &mut LinkStatus) {
    match &link.status {
        same if same == told => {}
        LinkStatus::Connected => console::tell("connected", "the other player is here"),
        LinkStatus::Waiting(why) => why.iter().for_each(|why| tell_plainly("waiting", why)),
    }
    told.clone_from(&link.status);
    std::thread::sleep(Duration::from_millis(5));
}
