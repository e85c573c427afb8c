use kinelab::scene::{PointMass, Points};
use kinelab::world::Readings;
use kinelab::{BodyDef, DVec3, JointDef, JointKind, Kind, ParticleDef, PlaneDef, ShapeDef};

use super::*;

fn masses(left: f64, right: f64) -> ShapeDef {
    let point = |x, mass| PointMass { position: DVec3::X * x, mass, radius: 0.0 };
    ShapeDef::Points(Points { points: vec![point(-1.0, left), point(1.0, right)] })
}

#[test]
fn ids_may_come_in_any_order_and_are_never_reused() {
    let mut world = world(
        r#"{ "particles": [{ "id": 9, "mass": 9 }, { "mass": 10 }, { "id": 4, "mass": 4 }],
             "springs": [{ "id": 1, "a": 9, "b": 4, "stiffness": 1 }] }"#,
    );
    assert_eq!(Vec::from_iter(world.ids(Kind::Particle)), [4, 9, 10]);
    assert!([4, 9, 10].iter().all(|&id| particle(&world, id).mass == f64::from(id)));
    assert_eq!((spring(&world, 1).a, spring(&world, 1).b), (Ref::Id(9), Some(Ref::Id(4))));
    world.remove(10).unwrap();
    assert!(world.add(ParticleDef { id: Some(10), ..Default::default() }).is_err());
    assert_eq!(World::from_snapshot(&world.snapshot()).unwrap().add(PlaneDef::default()), Ok(11));
}

#[test]
fn removing_a_thing_takes_its_attachments_and_frees_their_names() {
    let mut world = world(EVERYTHING);
    for name in ["공", "door", "dumbbell"] {
        world.remove(name).unwrap();
    }
    assert!(["공", "hinge", "weld", "thruster"].iter().all(|name| world.find(name).is_none()));
    assert_eq!(world.stats().counts, [2, 2, 7, 0, 1, 4, 0]);
    assert!(world.settings().material_pairs.is_empty());
    assert_eq!(joint(&world, "rod").a, Ref::Id(world.find("bob").unwrap()));
    assert_eq!(spring(&world, "coil").a, Ref::Id(world.find("wedge").unwrap()));
}

#[test]
fn names_stay_right_through_much_adding_and_removing() {
    let mut world = World::default();
    for id in 1..=600 {
        world.add(ParticleDef { name: Some(format!("입자 {id}")), ..Default::default() }).unwrap();
    }
    (1..=600).filter(|id| id % 7 != 0).for_each(|id| world.remove(id).unwrap());
    for id in 1..=600 {
        let (name, kept) = (format!("입자 {id}"), id % 7 == 0);
        assert_eq!((world.find(&name), world.name(id)), (kept.then_some(id), kept.then_some(&*name)));
    }
}

#[test]
fn changing_only_a_name_keeps_every_bit_of_a_moving_world() {
    let mut world = world(EVERYTHING);
    run(&mut world, 17);
    let (hash, joints, springs) = (world.state_hash(), world.model().joints.clone(), world.model().springs.clone());
    for id in Vec::from_iter(Kind::ALL.into_iter().flat_map(|kind| world.ids(kind))) {
        let mut definition = world.definition(id).unwrap();
        let name = format!("thing {id}");
        definition.merge(&kinelab::scene::Value::Object(vec![("name".into(), name.as_str().into())])).unwrap();
        world.set(id, definition).unwrap();
        assert_eq!(world.find(&name), Some(id));
    }
    assert_eq!((world.state_hash(), &world.model().joints, &world.model().springs), (hash, &joints, &springs));
}

#[test]
fn anchors_stay_on_the_shape_when_the_centre_of_mass_moves() {
    let mut world = world(
        r#"{ "bodies": [{ "name": "b", "position": [5, 0, 0], "shape": { "type": "sphere", "radius": 1 } }],
             "springs": [{ "name": "s", "a": "b", "anchorA": [0, 3, 0], "anchorB": [1, 0, 0], "stiffness": 1 }],
             "joints": [{ "name": "j", "type": "hinge", "a": "b", "pivot": [4, 0, 0] }],
             "forces": [{ "on": "b", "point": [0, 0, 0] }, { "on": "b" }] }"#,
    );
    world.set("b", BodyDef { shape: masses(1.0, 3.0), ..body(&world, "b") }).unwrap();
    let Readings::Body { mass, center_of_mass, .. } = world.get("b").unwrap().readings else { panic!() };
    assert_eq!((mass, center_of_mass, world.position("b").unwrap()), (4.0, DVec3::X * 5.5, DVec3::X * 5.0));
    assert_eq!(spring(&world, "s").anchor_a, DVec3::Y * 3.0);
    assert_eq!(world.get("s").unwrap().readings, Readings::Link { distance: 5.0 });
    assert_eq!(joint(&world, "j").pivot, Some(DVec3::X * 4.0));
    assert_eq!(Vec::from_iter(world.model().forces.iter().map(|push| push.on.anchor.x)), [-0.5, 0.0]);
}

#[test]
fn mass_and_inertia_follow_from_a_change_and_the_spin_rate_is_kept() {
    let mut world = world(
        r#"{ "bodies": [{ "shape": { "type": "box", "size": [1, 1, 1] }, "density": 3, "angularVelocity": [0, 0, 2] }] }"#,
    );
    let mass_and_spin = |world: &World| match world.get(1).unwrap().readings {
        Readings::Body { mass, angular_momentum, .. } => (mass, (angular_momentum.z * 1e12).round() / 1e12),
        _ => panic!(),
    };
    // L = m (x² + y²) ω / 12.
    world.set(1, BodyDef { shape: ShapeDef::cuboid(2.0, 2.0, 1.0), ..body(&world, 1) }).unwrap();
    assert_eq!(mass_and_spin(&world), (12.0, 16.0));
    world.set(1, BodyDef { mass: Some(6.0), ..body(&world, 1) }).unwrap();
    assert_eq!((mass_and_spin(&world), body(&world, 1).density), ((6.0, 8.0), None));
    world.set(1, BodyDef { density: Some(0.75), ..body(&world, 1) }).unwrap();
    assert_eq!(mass_and_spin(&world), (3.0, 4.0));
    let refusal = world.set(1, BodyDef { fixed: true, velocity: DVec3::X * 7.0, ..body(&world, 1) }).unwrap_err();
    assert_eq!(refusal.path(), "body.velocity");
    world.set(1, BodyDef { fixed: true, ..body(&world, 1) }).unwrap();
    assert_eq!((body(&world, 1).velocity, body(&world, 1).angular_velocity), (DVec3::ZERO, DVec3::ZERO));
}

#[test]
fn a_joint_reads_how_far_its_body_was_moved_and_can_change_type() {
    let mut world = world(EVERYTHING);
    world.set("pill", BodyDef { position: DVec3::new(6.25, 0.0, 3.25), ..body(&world, "pill") }).unwrap();
    assert!((joint(&world, "rail").offset.unwrap() - (0.5 + 0.25 * 2_f64.sqrt())).abs() < 1e-14);
    world.set("door", BodyDef { orientation: kinelab::DQuat::from_rotation_z(1.0), ..body(&world, "door") }).unwrap();
    assert!((joint(&world, "hinge").angle.unwrap() - 1.25).abs() < 1e-14);
    world.set("hinge", JointDef { kind: JointKind::Ball, ..joint(&world, "hinge") }).unwrap();
    assert_eq!((joint(&world, "hinge").limits, joint(&world, "hinge").motor), (None, None));
}

#[test]
fn an_off_centre_impulse_gives_the_textbook_motion_and_counts_as_work() {
    let mut world = World::default();
    let id = world.add(BodyDef { shape: masses(2.0, 2.0), ..Default::default() }).unwrap();
    world.apply_impulse(id, DVec3::Y * 8.0, Some(DVec3::X)).unwrap();
    // All of it goes to the struck mass: v = J / m = 4 m/s, and ½ m v² = 16 J.
    assert!(world.velocity_at(id, DVec3::X).unwrap().abs_diff_eq(DVec3::Y * 4.0, 1e-14));
    assert!(world.velocity_at(id, -DVec3::X).unwrap().abs_diff_eq(DVec3::ZERO, 1e-14));
    assert!((world.totals().work - 16.0).abs() < 1e-13);
}
