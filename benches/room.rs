//! How many messages in 100 get through a simulated room: `cargo bench --bench room`.

use dead_reckoning::internals::Room;

fn main() {
    println!("{:14} {:>6} {:>6} {:>6}", "room", "quick", "sturdy", "wrong");
    for (name, room) in Room::EACH {
        let (quick, quick_wrong) = room.trial(100, false);
        let (sturdy, sturdy_wrong) = room.trial(100, true);
        println!("{name:14} {quick:6} {sturdy:6} {:6}", quick_wrong + sturdy_wrong);
    }
}
