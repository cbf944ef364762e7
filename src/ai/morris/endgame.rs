use crate::games::morris::Position;
pub(super) struct Tables;
impl Tables {
    pub(super) fn score(&self, _: &Position, _: usize) -> Option<i32> {
        None
    }
}
