//! A unit whose figures are of more than one troop type.

use super::prelude::*;

const MOST_OTHER_TYPES: usize = 3;

/// Each type of a mixed unit with its figures, from the front left. It is empty for any other unit.
pub(super) fn types(
    raw: &UnitFile,
    rest: &Troop,
    figures: u32,
    context: &ArmyContext,
) -> Result<Vec<(Arc<Troop>, u32)>, String> {
    bounded("the number of other types in a unit", raw.including.len(), 0..=MOST_OTHER_TYPES)?;
    let (mut types, mut left) = (Vec::new(), figures);
    for part in &raw.including {
        let mut troop = Troop::clone(context.rulebook.troop(&part.troops)?);
        context.nation.into_iter().for_each(|nation| nation.raise(&mut troop));
        for it in [&troop, rest] {
            require!(may_mix(it), "only ordinary troops share a unit, and not {}", it.title);
        }
        let (own, other) = (&troop.title, &rest.title);
        require!(
            troop.base() == rest.base(),
            "{own} and {other} cannot share a unit, since their bases differ"
        );
        require!(
            (1..left).contains(&part.figures),
            "`figures` is the whole unit, and must leave some {other} when the {own} are counted"
        );
        left -= part.figures;
        types.push((Arc::new(troop), part.figures));
    }
    types.extend((left < figures).then(|| (Arc::new(rest.clone()), left)));
    let mut missiles = types.iter().filter_map(|it| it.0.missile());
    require!(
        missiles.next().is_none_or(|first| missiles.all(|other| other == first)),
        "a unit may have only one kind of missile"
    );
    Ok(types)
}

pub fn may_mix(troop: &Troop) -> bool {
    troop.has_ranks()
        && troop.fantastic().is_none()
        && troop.invisibility().is_none()
        && troop.wings().is_none()
}

/// The commonest type, or the weaker of two, with the slowest pace, the mean price and any missile weapon.
pub(super) fn as_a_whole(types: &[(Arc<Troop>, u32)]) -> Option<Troop> {
    let weakest = |troop: &Troop| std::cmp::Reverse((troop.armor as u8, troop.class, troop.morale.rating));
    let mut whole = Troop::clone(&types.iter().max_by_key(|(troop, figures)| (*figures, weakest(troop)))?.0);
    for (troop, _) in types {
        let (pace, own) = (&mut whole.pace, troop.pace);
        (pace.march, pace.road, pace.charge) =
            (pace.march.min(own.march), pace.road.min(own.road), pace.charge.min(own.charge));
    }
    if !types.iter().all(|it| it.0.splits_move()) {
        whole.abilities.retain(|&ability| ability != Ability::SplitMove);
    }
    types.iter().filter_map(|it| it.0.missile()).for_each(|missile| whole.grant(Ability::Missile(missile)));
    let figures: u32 = types.iter().map(|it| it.1).sum();
    whole.points =
        types.iter().map(|(troop, figures)| troop.cost(*figures)).sum::<f64>() / f64::from(figures);
    Some(whole)
}

impl UnitFile {
    /// Sets `including` to the figures of each type that are left. `types` has, for each, the index of its part.
    pub fn keep_mixed_figures(&mut self, types: &[usize]) {
        let left = |at| types.iter().filter(|&&part| part == at).count() as u32;
        self.including.iter_mut().enumerate().for_each(|(at, part)| part.figures = left(at));
        let has_rest = left(self.including.len()) > 0;
        self.including.retain(|part| part.figures > 0);
        if let Some(part) = self.including.pop_if(|_| !has_rest) {
            (self.troops, self.with) = (part.troops, Vec::new());
        }
    }
}
