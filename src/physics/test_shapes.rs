//! Shapes at random, on which our own geometry is compared with the engine's.

use super::shapes;
use crate::geometry::{Bounds, Coast, Form, Region, Vec2, vec2};
use rand::RngExt;
use rand_pcg::Pcg32;
use rapier2d::prelude::{Collider, Pose};

pub fn some_point(random: &mut Pcg32) -> Vec2 {
    vec2(random.random_range(-20.0..20.0), random.random_range(-20.0..20.0))
}

/// A hull, a quay with a slight bend, a shape with a notch, a circle and, last, an island. Each lies somewhere near the origin.
pub fn some_shapes(random: &mut Pcg32) -> [Collider; 5] {
    let hull = [[0.0, -12.0], [4.0, -3.0], [3.0, 12.0], [-3.0, 12.0], [-4.0, -3.0]];
    let notched = [[-8.0, -8.0], [0.0, -2.0], [8.0, -8.0], [8.0, 6.0], [-8.0, 6.0]];
    let quay = [[-20.0, 0.0], [0.0, -0.2], [20.0, 0.0], [20.0, 3.0], [-20.0, 3.0]];
    let [hull, quay, notched] =
        [hull, quay, notched].map(|ring| vec![Region::inside(&ring.map(Vec2::from))]);
    let island = Coast::new(&notched, Bounds::around([Vec2::ZERO]).grown(100.0));
    let circle = Form::Circle { centre: Vec2::ZERO, radius: 5.0 };
    let [hull, quay, notched, circle] =
        [Form::Area(hull), Form::Area(quay), Form::Area(notched), circle]
            .map(|form| shapes::form(&form, true));
    [hull, quay, notched, circle, shapes::coast(&island)].map(|shape| {
        let pose = Pose::new(some_point(random), random.random_range(0.0..7.0));
        shape.unwrap().position(pose).build()
    })
}
