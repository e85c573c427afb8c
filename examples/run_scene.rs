//! Runs a scene file and prints the scene that it ends as: `cargo run --example run_scene -- FILE [STEPS]`.

use std::error::Error;
use std::process::ExitCode;

use kinelab::World;

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: run_scene FILE [STEPS]")?;
    let steps: u32 = arguments.next().map_or(Ok(0), |steps| steps.parse())?;

    let mut world = World::from_bytes(&std::fs::read(path)?)?;
    for _ in 0..steps {
        world.step()?;
    }
    print!("{}", world.to_json());
    eprintln!("t = {} s, state hash {:016x}", world.time(), world.state_hash());
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
