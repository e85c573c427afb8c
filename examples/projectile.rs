//! Throws a ball from a cliff and compares its landing with the formula: `cargo run --example projectile`.

use kinelab::ballistics::{Launch, flight};
use kinelab::{DVec3, ParticleDef, PlaneDef, World};

fn main() -> kinelab::Result<()> {
    let (position, velocity) = (DVec3::new(0.0, 0.0, 20.0), DVec3::new(8.0, 0.0, 6.0));

    let mut world = World::default();
    world.add(PlaneDef::default())?;
    world.add(ParticleDef { position, velocity, ..Default::default() })?;
    while world.time() < 3.0 {
        world.step()?;
    }

    let formula = flight(&Launch { position, velocity, landing_z: Some(0.0), ..Default::default() })?;
    println!("formula: lands at x = {:.9} m after {:.9} s", formula.range, formula.flight_time);
    if let Some(landing) = world.take_events().events.first() {
        println!("engine:  lands at x = {:.9} m after {:.9} s", landing.point.x, landing.time);
    }
    Ok(())
}
