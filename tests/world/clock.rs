use super::*;

const THROW: &str = r#"{ "particles": [{ "name": "p", "velocity": [3, 0, 4], "drag": { "quadratic": 0.1 } }] }"#;

#[test]
fn every_refresh_rate_takes_the_same_steps() {
    let mut stepped = world(THROW);
    run(&mut stepped, 600);
    for rate in [24, 30, 60, 75, 120, 144, 165, 1000] {
        let mut advanced = world(THROW);
        for _ in 0..10 * rate {
            assert!((0.0..1.0).contains(&advanced.advance(1.0 / f64::from(rate)).unwrap()));
        }
        assert_eq!(advanced.state_hash(), stepped.state_hash(), "{rate} Hz");
    }
}

#[test]
fn advance_scales_time_keeps_the_remainder_and_counts_a_quarter_second_at_most() {
    let mut world = world(r#"{ "timestep": 0.03125, "timeScale": 0.5 }"#);
    assert_eq!((world.advance(0.09375).unwrap(), world.time()), (0.5, 0.03125));
    assert_eq!((world.advance(600.0).unwrap(), world.time()), (0.5, 0.03125 + 0.125));
}

#[test]
fn a_ruinous_time_scale_gives_slow_motion_and_says_so() {
    let mut world = world(r#"{ "timeScale": 1e30, "substeps": 10000 }"#);
    world.advance(0.1).unwrap();
    assert!(world.time() > 0.0);
    assert_eq!(world.stats().warnings[0].kind, "slowMotion");
}

#[test]
fn a_step_that_would_freeze_a_page_is_refused_in_real_time() {
    for settings in [r#""substeps": 10000"#, r#""gravitation": {}"#] {
        let mut world = world(&format!(r#"{{ {settings}, "particles": [{}] }}"#, "{},".repeat(50_000)));
        assert!(world.advance(0.1).unwrap_err().cause().contains("cannot run in real time"));
        assert_eq!(world.time(), 0.0);
    }
}

#[test]
fn a_step_of_zero_or_a_bad_one_changes_nothing() {
    let mut world = world(THROW);
    let before = world.snapshot();
    world.step_by(0.0).unwrap();
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(world.step_by(bad).unwrap_err().path(), "dt");
    }
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(world.advance(bad).unwrap_err().path(), "elapsed");
    }
    assert!(world.snapshot() == before);
}

#[test]
fn a_failed_step_keeps_a_hinges_count_of_turns() {
    let mut world = world(
        r#"{ "integrator": "rk4",
             "bodies": [{ "shape": { "type": "sphere", "radius": 1 }, "angularVelocity": [0, 0, 300] }],
             "particles": [{ "position": [9, 0, 0], "velocity": [1e50, 0, 0], "drag": { "quadratic": 1e50 } }],
             "joints": [{ "name": "axle", "type": "hinge", "a": 2, "angle": 100 }] }"#,
    );
    assert!(world.step().is_err());
    assert_eq!(joint(&world, "axle").angle, Some(100.0));
}

#[test]
fn a_stiff_spring_is_reported_and_then_stops_the_world_at_its_last_good_step() {
    let mut world = world(
        r#"{ "integrator": "rk4",
             "particles": [{ "name": "bob", "position": [1, 0, 0] }],
             "springs": [{ "name": "steel", "a": "bob", "stiffness": 1e8, "restLength": 0 }] }"#,
    );
    let warning = world.stats().warnings.remove(0);
    // RK4 holds while h ω < 2√2, and ω = 10,000 rad/s.
    assert!(f64::from(warning.substeps.unwrap()) > 1e4 / 60.0 / 8_f64.sqrt());
    assert!(warning.message.contains("spring \"steel\""));
    let (before, error) = (0..1000).find_map(|_| Some((world.state_hash(), world.step().err()?))).unwrap();
    assert!(error.cause().contains("particle \"bob\""), "{error}");
    assert_eq!(world.state_hash(), before);
    assert_eq!(World::from_snapshot(&world.snapshot()).unwrap().state_hash(), before);
}
