//! Rooms that no winning walk may skip, against the brute force.

use std::collections::HashSet;

use dungeon::{ErrorKind, MechanicFault, Pos};

use super::brute::World;
use super::edits::edited;
use super::random::{drawn, ordinary, varied};
use crate::random::Random;
use crate::solvers::rounds;

/// Whether some walk wins, health aside, and enters only rooms that it `may` enter at that step.
fn wins_within(world: &World, may: &dyn Fn(usize, Pos) -> bool, counts_steps: bool) -> bool {
    let world = world.harmless();
    let mut seen = HashSet::new();
    let mut open = vec![(world.begin(world.start).0, 0)];
    open.retain(|_| may(0, world.start));
    while let Some((state, count)) = open.pop() {
        if world.is_won(&state) {
            return true;
        }
        for step in world.steps(&state) {
            let next =
                (step[step.len() - 1].0.clone(), if counts_steps { count + step.len() } else { 0 });
            if step.iter().enumerate().all(|(index, entry)| may(count + 1 + index, entry.0.at))
                && seen.insert(next.clone())
            {
                open.push(next);
            }
        }
    }
    false
}

fn can_skip(world: &World, rooms: &[Pos]) -> bool {
    wins_within(world, &|_, at| !rooms.contains(&at), false)
}

#[test]
fn a_level_fails_exactly_if_a_walk_skips_a_required_room() {
    let random = &mut Random(31);
    let mut counts = [0; 2];
    for round in 0..rounds(1500) {
        let world = World { loot: Vec::new(), ..[varied, ordinary][round % 2](random) };
        let mut layout = world.layout();
        let Ok(solved) = layout.solve(world.rules()) else { continue };
        let route: Vec<Pos> = solved.as_level().route().take(50).map(|step| step.at).collect();
        let open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).collect();
        let mut rooms = vec![route[random.below(route.len())]];
        rooms.extend(random.percent(40).then(|| open[random.below(open.len())]));
        layout.required(rooms[0]).cover(rooms[rooms.len() - 1]);
        let skips = can_skip(&world, &rooms);
        counts[usize::from(skips)] += 1;
        assert_eq!(layout.solve(world.rules()).is_err(), skips, "{rooms:?} in {world:?}");
        if let Err(why) = layout.check(world.rules(), .., &[]) {
            let walk = why.route();
            assert!(
                matches!(why.error().kind(), ErrorKind::Skipped { at, .. } if Some(&at) == rooms.iter().min())
            );
            assert!(walk.iter().all(|at| !rooms.contains(at)), "{why} in {world:?}");
            assert!(
                wins_within(&world, &|index, at| walk.get(index) == Some(&at), true),
                "{walk:?} in {world:?}"
            );
            for after in why.edits().iter().map(|edit| edited(&world, edit)) {
                assert!(after.can_be_won() && !can_skip(&after, &rooms), "{why} in {world:?}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > rounds(100)), "{counts:?}");
}

#[test]
fn running_out_of_work_proves_nothing() {
    let world = drawn("S . E");
    let error = world.layout().required((0, 1)).solve(world.rules().work_limit(1)).unwrap_err();
    assert!(
        matches!(
            error.kind(),
            ErrorKind::WorkLimit { sought: dungeon::Sought::Skip { at: (0, 1), .. }, .. }
        ) && !error.is_unwinnable()
    );
    assert!(error.to_string().contains("nothing is proven"), "{error}");
}

#[test]
fn a_required_wall_is_a_mistake() {
    let world = drawn("S E #");
    let error = world.layout().required((0, 2)).solve(world.rules()).unwrap_err();
    assert!(matches!(
        error.kind(),
        ErrorKind::BadMechanic { fault: MechanicFault::RequiredInWall, .. }
    ));
}
