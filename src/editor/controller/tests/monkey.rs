//! Random actions, drags and typing, all of which must undo.

use proptest::prelude::*;

use super::*;

/// Those that put the document away, touch the disk or set the bot to work are left out.
fn is_an_edit(action: Action) -> bool {
    use Action::*;
    !matches!(
        action,
        NewMap
            | NewAdventure
            | Open
            | Save
            | SaveAs
            | Import
            | Export(_)
            | Leave
            | Quit
            | Trial
            | Playthrough
            | PlayWith
            | Help
            | History
            | Commands
    )
}

proptest! {
    #![proptest_config(crate::testing::seeded(6))]

    #[test]
    fn undoing_any_sequence_of_actions_restores_the_document(
        moves in prop::collection::vec((0..6u8, any::<u16>(), [0.0..1280f32, 36.0..700f32, 0.0..1280f32, 36.0..700f32]), 60),
        begins_on_a_map: bool,
    ) {
        let edits: Vec<_> = actions::rows().map(|row| row.action).filter(|&it| is_an_edit(it)).collect();
        let mut author = graph::two_locations();
        if begins_on_a_map {
            author.tap(Key::Enter);
        }
        let history = &mut author.0.state_mut().0.project.history;
        *history = crate::document::History::new(history.document().clone());
        let original = author.document().bundle();
        for (kind, choice, [x0, y0, x1, y1]) in moves {
            let (from, to) = (egui::pos2(x0, y0), egui::pos2(x1, y1));
            let held = [Modifiers::NONE, Modifiers::SHIFT, CTRL][usize::from(choice % 3)];
            match kind {
                0 => author.drag(from, to, PointerButton::Primary, held),
                1 => author.drag(from, from, PointerButton::Primary, held),
                2 => author.write("ñ1"),
                _ => {
                    let editor = &mut author.0.state_mut().0;
                    let enabled: Vec<_> = edits.iter().filter(|&&it| editor.is_enabled(it)).collect();
                    editor.chosen.push(*enabled[usize::from(choice) % enabled.len()]);
                    author.send([]);
                }
            }
        }
        (0..2).for_each(|_| author.tap(Key::Escape));
        (0..author.steps()).for_each(|_| author.key(CTRL, Key::Z));
        prop_assert_eq!(author.document().bundle(), original);
        prop_assert!(author.editor().project.history.is_saved());
    }
}
