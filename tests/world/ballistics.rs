use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_6};

use kinelab::DVec3;
use kinelab::ballistics::{Launch, angle_for_height, angles_for_range, flight};

#[test]
fn a_level_flight_has_the_textbook_apex_and_range() {
    let launch =
        Launch { position: DVec3::new(1.0, 2.0, 3.0), velocity: DVec3::new(3.0, 4.0, 10.0), g: 5.0, landing_z: None };
    let path = flight(&launch).unwrap();
    assert_eq!((path.apex_time, path.apex_z, path.flight_time, path.range), (2.0, 13.0, 4.0, 20.0));
    assert_eq!(path.landing, DVec3::new(13.0, 18.0, 3.0));
}

#[test]
fn a_downward_throw_is_highest_at_its_launch() {
    // 0 = 15 − 10 t − 5 t² at t = 1.
    let launch =
        Launch { position: DVec3::Z * 15.0, velocity: DVec3::new(2.0, 0.0, -10.0), g: 10.0, landing_z: Some(0.0) };
    let path = flight(&launch).unwrap();
    assert_eq!((path.apex_time, path.apex_z, path.flight_time, path.range), (0.0, 15.0, 1.0, 2.0));
    let error = flight(&Launch { landing_z: Some(16.0), ..launch }).unwrap_err();
    assert_eq!(error.to_string(), "landingZ: 16 is out of reach; the highest point is at 15");
}

#[test]
fn a_quarter_of_the_greatest_height_takes_thirty_degrees() {
    assert!((angle_for_height(20.0, 5.0, 10.0).unwrap() - FRAC_PI_6).abs() < 1e-15);
    assert!((angle_for_height(7.3, 7.3 * 7.3 / 19.6, 9.8).unwrap() - FRAC_PI_2).abs() < 1e-7);
    assert!(angle_for_height(20.0, 21.0, 10.0).unwrap_err().cause().ends_with("the greatest height is 20"));
}

#[test]
fn both_angles_for_a_range_pass_through_the_target() {
    for (speed, range, rise) in [(20.0, 30.0, 0.0), (20.0, 10.0, 12.0), (5.0, 9.0, -40.0), (300.0, 1.0, 0.5)] {
        let [low, high] = angles_for_range(speed, range, 9.8, rise).unwrap();
        assert!(low < high);
        for angle in [low, high] {
            let time = range / (speed * angle.cos());
            assert!((speed * angle.sin() * time - 4.9 * time * time - rise).abs() < 1e-6, "{speed} {range} {rise}");
        }
    }
}

#[test]
fn the_greatest_range_is_at_forty_five_degrees_and_no_more_is_reachable() {
    for speed in [0.1, 7.3, 20.0, 913.7] {
        let angles = angles_for_range(speed, speed * speed / 9.8, 9.8, 0.0).unwrap();
        assert!(angles.iter().all(|angle| (angle - FRAC_PI_4).abs() < 1e-7));
    }
    assert!(angles_for_range(20.0, 41.0, 10.0, 0.0).unwrap_err().cause().ends_with("the greatest range is 40"));
    assert!(angles_for_range(20.0, 1.0, 10.0, 21.0).unwrap_err().cause().ends_with("the greatest height is 20"));
    assert_eq!(angles_for_range(20.0, 1.0, f64::NAN, 0.0).unwrap_err().to_string(), "g: NaN is not a finite number");
}
