//! Where each of the garrison's men goes.

use super::prelude::*;

/// How far a man who must see or be the guard stands from the outer edge, in inches. One who need not stands further in.
const AT_THE_EDGE: f64 = 0.6;
const OUT_OF_SIGHT: f64 = 1.7;
/// A ladder or a siege tower within this many inches of the wall needs a guard.
const THREAT: f64 = 10.0;
/// A man this near an enemy who is inside goes to fight him.
const ALARM: f64 = 20.0;
/// A man who falls back goes straight to the objective until he is this near it.
const AT_THE_OBJECTIVE: f64 = 4.5;
/// What a walk round by the stairs adds, in inches.
const BY_THE_STAIRS: f64 = 12.0;

/// A place that needs a man.
#[derive(Clone, Copy)]
struct Post {
    at: Vector,
    task: Task,
    why: &'static str,
}

impl Post {
    fn at(at: Vector, why: &'static str) -> Self {
        Self { at, task: Task::GoTo(at.into()), why }
    }
}

/// The point that is this many inches in from the part of a structure's outer face nearest to `at`.
fn on_the_wall(wall: Structure, at: Vector, inches: f64) -> Vector {
    let face = wall.face_near(at, 0.55);
    face.at() + face.facing.forward() * inches
}

pub fn intruders<'a>(site: Site<'a>) -> impl Iterator<Item = &'a Unit> {
    site.view.army(site.siege.attacker).filter(move |man| !site.is_outside(man.body.center))
}

/// Whether more enemies are inside than there are friends on the wall.
pub fn falls_back(site: Site) -> bool {
    intruders(site).count()
        > site.view.army(site.siege.garrison()).filter(|man| site.top_at(man.body.center).is_some()).count()
}

/// Whether the enemy's engines, rams and creatures could bring a structure down in this turn.
fn could_fall(site: Site, wall: Structure) -> bool {
    if wall.state.soundness.defense == wall.defense {
        return false;
    }
    let (target, enemy) = (Target::Structure(wall.id), site.siege.attacker);
    let is_loaded =
        |engine: Piece| site.ready_on(site.piece(engine.id)).is_some_and(|turn| turn <= site.view.turn());
    let engines =
        site.pieces().filter(|&it| it.side == enemy && (it.state.against == Some(wall.id) || is_loaded(it)));
    let near = site.view.army(enemy).filter(|man| man.body.is_within(&wall.body, 3.0));
    let damage: u32 =
        engines.map(|it| it.kind.damage()).chain(near.filter_map(|man| site.damage_by(man, target))).sum();
    wall.state.soundness.defense <= damage
}

/// The places that need a man, the most urgent first.
fn posts(site: Site, skill: Skill) -> Vec<Post> {
    let sections: Vec<_> = site
        .standing()
        .filter(|it| it.kind.is_section() && (skill.is_beginner || !could_fall(site, *it)))
        .collect();
    let assaults = site
        .pieces()
        .filter(|it| it.side == site.siege.attacker && it.kind.is_for_assault() && !it.is_burning());
    let threats = assaults.filter_map(|piece| {
        let head = piece.state.pose.at();
        let wall = best(sections.iter().copied(), |wall| -wall.body.distance_to(head))?;
        let reach = if skill.is_beginner { 2.0 } else { THREAT };
        (wall.body.distance_to(head) <= reach && (piece.is_raised() || site.crew(piece).next().is_some()))
            .then_some((piece, wall))
    });
    let mut threats: Vec<_> = threats.collect();
    threats.sort_by_key(|(piece, wall)| (!piece.is_raised(), Inches::new(wall.body.distance(&piece.body()))));
    let mut posts = Vec::new();
    for &(piece, wall) in &threats {
        let beside =
            |aside: f64| on_the_wall(wall, piece.state.pose.at() + wall.body.right() * aside, AT_THE_EDGE);
        match piece.kind {
            PieceKind::Ladder => posts.push(Post::at(beside(0.0), "guard a ladder")),
            PieceKind::SiegeTower => {
                posts.extend([-1.2, 0.0, 1.2].map(|aside| Post::at(beside(aside), "meet the siege tower")))
            }
            _ if !piece.state.tried => posts.push(Post::at(beside(0.0), "get above the ram, to disable it")),
            _ => {}
        }
    }
    let is_weak =
        |it: &Structure| it.kind.is_gate() && (site.is_open(*it) || it.state.soundness.defense <= 4);
    for gap in site.structures().filter(|it| it.state.fallen || is_weak(it)) {
        let is_quiet = site.view.army(site.siege.attacker).all(|man| !man.body.is_within(&gap.body, 6.0));
        let across = ((gap.body.width() / 1.5) as u32).max(1);
        posts.extend((0..across).map(|at| {
            let aside = gap.body.right() * (f64::from(at) - f64::from(across - 1) / 2.0) * 1.3;
            match gap.state.barricade {
                Some(_) => Post::at(gap.body.center - gap.body.forward * 0.75 + aside, "hold the barricade"),
                None if gap.state.fallen && is_quiet && !skill.is_beginner => {
                    Post { at: gap.body.center, task: Task::Barricade(gap.id), why: "barricade the breach" }
                }
                None => Post::at(gap.behind(1.0) + aside, "hold the gap"),
            }
        }));
    }
    posts
}

/// The post that falls to this man when each, in turn, takes the nearest man who has none.
fn post_for(site: Site, unit: &Unit, skill: Skill) -> Option<Post> {
    let garrison = site.view.army(unit.side());
    let mut men: Vec<_> = garrison.filter(|man| site.post_of(man).is_none() && !man.is_aloft()).collect();
    if !skill.is_beginner {
        // The last men by the objective stay there.
        men.sort_by_key(|man| {
            (std::cmp::Reverse(Inches::new(man.body.distance_to(site.objective()))), man.id)
        });
        let reserve = men
            .iter()
            .rev()
            .take(men.len() / 4)
            .take_while(|man| site.height(man.body.center) == 0.0)
            .count();
        men.truncate(men.len() - reserve);
    }
    for post in posts(site, skill) {
        let level = site.height(post.at);
        let cost = |man: &Unit| {
            let (at, distance) = (man.body.center, man.body.center.distance(post.at));
            let is_direct = (0..4).all(|quarter| {
                site.view.ground().height(at.lerp(post.at, f64::from(quarter) / 4.0)) == level
            });
            let is_able = (!man.in_melee() || distance < 1.5)
                && !(man.is_mounted() && level > 0.0)
                && man.troop().caster().is_none();
            is_able.then(|| {
                distance
                    + if is_direct { 0.0 } else { BY_THE_STAIRS }
                    + if man.is_shooter() { 5.0 } else { 0.0 }
            })
        };
        let costs = men.iter().enumerate().filter_map(|(at, man)| Some((-cost(man)?, at)));
        if highest(costs).is_some_and(|(_, at)| men.remove(at).id == unit.id) {
            return Some(post);
        }
    }
    None
}

/// `None` leaves the man to the captain.
pub fn order_for(site: Site, unit: &Unit, skill: Skill) -> Option<Choice> {
    let (at, top) = (unit.body.center, site.top_at(unit.body.center));
    let go = |to: Vector, why| give(unit, (to.distance(at) > 0.3).then(|| Task::GoTo(to.into())), why);
    let is_at_risk = site.is_at_objective(site.siege.attacker);
    if is_at_risk || (falls_back(site) && !skill.is_beginner) {
        let must_hurry = unit.body.distance_to(site.objective()) > AT_THE_OBJECTIVE;
        return must_hurry.then(|| go(site.objective(), "fall back on the objective"));
    } else if let Some(choice) = super::sortie::order_for(site, unit).filter(|_| !skill.is_beginner) {
        return Some(choice);
    }
    let post = post_for(site, unit, skill);
    let is_guarding = post.is_some_and(|post| post.at.distance(at) < 2.0);
    if !is_guarding
        && !unit.is_shooter()
        && intruders(site).any(|enemy| enemy.body.is_within(&unit.body, ALARM))
    {
        return None;
    }
    Some(match (post, top) {
        (Some(Post { at, task: Task::GoTo(_), why }), _) => go(at, why),
        (Some(post), _) => give(unit, Some(post.task), post.why),
        (None, Some(wall)) if !skill.is_beginner && could_fall(site, wall) => {
            let safe = site.standing().filter(|it| {
                it.kind.is_section() && it.body.is_within(&wall.body, TOUCHING) && !could_fall(site, *it)
            });
            let to = best(safe, |it| -it.body.distance_to(at)).map_or(site.objective(), |it| it.body.center);
            go(to, "leave a section that could fall in this turn")
        }
        (None, Some(wall)) => match dropping_place(site, wall, at).filter(|_| !skill.is_beginner) {
            Some(to) => go(to, "get above the enemy, to drop a rock or pour oil"),
            None if unit.is_shooter() || unit.troop().caster().is_some() => {
                go(on_the_wall(wall, at, AT_THE_EDGE), "shoot from the battlements")
            }
            None if skill.is_beginner => Choice::default(),
            None => go(on_the_wall(wall, at, OUT_OF_SIGHT), "keep out of sight until needed"),
        },
        (None, None) if intruders(site).next().is_some() => return None,
        (None, None) => go(
            if unit.body.distance_to(site.objective()) > 3.0 { site.objective() } else { at },
            "keep in reserve by the objective",
        ),
    })
}

/// Where a man at `at` should stand to use a section's rock or cauldron on a ladder or a siege tower.
fn dropping_place(site: Site, wall: Structure, at: Vector) -> Option<Vector> {
    let has_any = wall.state.rocks + wall.state.cauldrons > 0;
    let is_below =
        |piece: &Piece| piece.kind != PieceKind::Ram && wall.body.is_within(&piece.body(), TOUCHING);
    let head = site.pieces().filter(|_| has_any).find(is_below)?.state.pose.at();
    let aside = wall.body.local(at).x - wall.body.local(head).x;
    Some(on_the_wall(
        wall,
        head + wall.body.right() * aside.signum() * aside.abs().clamp(1.2, 3.2),
        AT_THE_EDGE,
    ))
}
