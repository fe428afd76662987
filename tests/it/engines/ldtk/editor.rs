//! What LDtk 1.5.3 does with a layer's rules, after `AutoLayerRuleDef.matches` and `LayerInstance.applyRuleAt`.

use ldtk2::{AutoLayerRuleDefinition, LayerDefinition};

use crate::engines::field::Cell;

const ANYTHING: i64 = 1_000_001;

/// An IntGrid layer of a level.
pub(super) struct Grid<'a> {
    pub(super) layer: &'a LayerDefinition,
    pub(super) size: Cell,
    /// Row by row.
    pub(super) values: Vec<i64>,
}

impl<'a> Grid<'a> {
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.size;
        (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)))
    }

    /// The rule that gives a cell its tile. Each of ours hides all later ones.
    pub(super) fn rule_for(&self, cell: Cell) -> Option<&'a AutoLayerRuleDefinition> {
        let rule = self.layer.auto_rule_groups[0].rules.iter().find(|rule| self.matches(rule, cell))?;
        assert!(rule.active && rule.break_on_match && rule.chance == 1.0);
        Some(rule)
    }

    /// Where a rule puts a cell's tile, in pixels.
    pub(super) fn place(&self, rule: &AutoLayerRuleDefinition, (x, y): Cell) -> [i64; 2] {
        let side = self.layer.grid_size;
        [i64::from(x) * side + rule.tile_x_offset, i64::from(y) * side + rule.tile_y_offset]
    }

    fn matches(&self, rule: &AutoLayerRuleDefinition, (x, y): Cell) -> bool {
        let size = rule.size as i32;
        assert_eq!(rule.pattern.len() as i32, size * size);
        (0..).zip(&rule.pattern).filter(|(_, wanted)| **wanted != 0).all(|(place, &wanted)| {
            let value = self.value_at(x + place % size - size / 2, y + place / size - size / 2);
            value.or(rule.out_of_bounds_value).is_some_and(|value| self.is(value, wanted.abs()) == (wanted > 0))
        })
    }

    fn value_at(&self, x: i32, y: i32) -> Option<i64> {
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        is_inside.then(|| self.values[(y * self.size.0 + x) as usize])
    }

    fn is(&self, value: i64, wanted: i64) -> bool {
        let defined = self.layer.int_grid_values.iter().find(|own| own.value == value);
        assert!(value == 0 || defined.is_some(), "LDtk would erase the value {value}");
        match wanted {
            ANYTHING => value != 0,
            1000.. => {
                let group = wanted / 1000 - 1;
                assert!(self.layer.int_grid_values_groups.iter().any(|own| own.uid == group));
                defined.is_some_and(|own| own.group_uid == group)
            }
            _ => value == wanted,
        }
    }
}
