//! What the `duel` commands share: this player's record, and the report.

use crate::cli::{console, opening};
use crate::duel::{Duel, DuelError, MapReference, random};
use crate::files;
use crate::game::Game;
use crate::record::{self, Outputs, Slot};
use crate::report::{self, write_events, write_state};
use crate::text::{Diagnostic, Result, printable};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
#[group(skip)]
pub struct Record {
    /// Your side of the match. It holds your secrets, so keep it to yourself until the end
    #[arg(long = "record", value_name = "FILE")]
    pub path: PathBuf,
}

impl Record {
    /// No other command or window can write it until the slot is dropped.
    pub fn open(&self) -> Result<(Duel, Slot)> {
        let slot = Slot::reopen(&self.path)?;
        Ok((self.read()?, slot))
    }

    /// The duel that the file holds, if it holds one.
    pub fn stored_duel(&self) -> Option<Duel> {
        files::is_file(&self.path).then(|| self.read().ok()).flatten()
    }

    fn read(&self) -> Result<Duel> {
        let record = console::warning(|warnings| {
            record::open_record(record::read_source(&self.path)?, warnings)
        })?;
        Duel::resume(record).map_err(|refusal| self.blame(refusal))
    }

    /// For a new match on the network, where a command that is given again must not undo the old one.
    pub fn vacant(&self, mut outputs: Outputs) -> Result<Slot> {
        if self.stored_duel().is_some_and(|duel| !duel.is_over() && duel.game().turns_played() > 0)
        {
            let cause = "it holds an unfinished duel; leave out the map or invitation to go on with it, or name another file";
            return Err(Diagnostic::in_file(self.path.display(), cause));
        }
        outputs.claim(&self.path, None).map(Slot::new)
    }

    pub fn blame(&self, refusal: DuelError) -> Diagnostic {
        Diagnostic::in_file(self.path.display(), refusal)
    }
}

pub fn invite(map: &Path, import: &opening::Args) -> Result<Duel> {
    let game = import.open(map)?;
    let reference = MapReference::of(&game);
    let invited = Duel::invite(game, reference, Default::default(), [random()?, random()?]);
    invited.map_err(|refusal| Diagnostic::in_file(map.display(), refusal))
}

/// Prints what happened in the turns that have been played since `before`.
pub fn report_turns(duel: &Duel, before: &Game) -> Result<()> {
    let game = duel.game();
    let since =
        before.turns.iter().zip(&game.turns).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
    if since < before.turns_played() {
        let turn = since + 1;
        console::tell(
            "note",
            format!(
                "turn {turn} was played again, since the other player had it from another release"
            ),
        );
    }
    (since..game.turns_played()).try_for_each(|index| {
        console::print(|out| write_events(out, &game.replay(index), game.scenario()))
    })
}

/// Prints where every ship stands, and while the match goes on, the enemy ships' last orders.
pub fn report_end(duel: &Duel) -> Result<()> {
    let game = duel.game();
    let (now, scenario) = (game.snapshot(), game.scenario());
    console::print(|out| {
        write_state(out, game.latest(), game.outcome(), scenario)?;
        if game.is_over() || game.turns_played() == 0 {
            return Ok(());
        }
        for id in scenario.ship_ids() {
            if now.owner(id, scenario) != duel.state().team && now.ship(id).is_fighting() {
                let orders = report::duel::standing_orders(now.ship(id), scenario);
                let line = format!("{}'s last orders: {orders}", scenario.ship(id).id);
                writeln!(out, "{}", printable(&line))?;
            }
        }
        Ok(())
    })
}

pub fn brief(duel: &Duel) {
    let (scenario, team) = (duel.game().scenario(), duel.state().team);
    if report::duel::has_briefing(scenario) {
        let words = [report::duel::briefing(scenario, team), report::duel::task(scenario, team)];
        tell_plainly("briefing", words.join(" ").replace('\n', " ").trim());
    }
}

pub fn tell_plainly(label: &str, text: &str) {
    console::tell(label, printable(text));
}
