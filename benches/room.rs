//! How many messages in 100 get through a simulated room: `cargo bench --bench room`.

use dead_reckoning::internals::Room;

fn main() {
    println!("{:14} {:>6} {:>6} {:>6}", "room", "quick", "sturdy", "wrong");
    for (name, room) in Room::EACH {
        let [quick, sturdy] = [false, true].map(|sturdy| room.trial(100, sturdy));
        println!("{name:14} {:6} {:6} {:6}", quick.0, sturdy.0, quick.1 + sturdy.1);
    }
}
