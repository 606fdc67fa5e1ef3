//! Going through the items of any value, for `for … in` and pipelines.
//!
//! Arrays are indexed in the loop itself, which is what makes it as fast as a plain `for`. For
//! anything else `$items` gives a cursor of length 0, and `$more` advances it:
//!
//! ```js
//! for ($list = $items(xs), $size = $list.length, $i = 0; $i < $size || $more($list); $i++) {
//!   $ = $size ? $list[$i] : $list.item;
//! }
//! ```

use crate::flow::{Flow, LoopHead};
use crate::output::{At, Js, operator};
use crate::runtime::Helper;

pub(super) struct Iteration<'a> {
    pub list: Js<'a>,
    size: Js<'a>,
    counter: Js<'a>,
    is_array: bool,
}

impl<'a> Iteration<'a> {
    pub fn start(
        source: Js<'a>,
        is_array: bool,
        counter: Js<'a>,
        waits: bool,
        flow: &mut Flow<'a>,
    ) -> (Self, LoopHead<'a>) {
        let list = flow.loop_variable("$list", waits);
        let items = if is_array { source } else { flow.helper(Helper::Items, &[source]) };
        flow.assign(list, items);

        let mut head =
            LoopHead { waits, cursor: (!is_array).then_some(list), ..LoopHead::default() };
        let size = head.keep("$size", flow.js.member(list, "length"), flow);
        head.set(counter, Js::Number("0"), flow);
        let mut test = flow.js.binary(&operator::LESS, counter, size);
        if !is_array {
            let more = flow.helper(Helper::More, &[list]);
            test = flow.js.binary(&operator::OR, test, more);
        }
        head.test = Some(test);
        head.advance = Some(flow.js.increment(counter));
        (Self { list, size, counter, is_array }, head)
    }

    pub fn item(&self, flow: &Flow<'a>) -> Js<'a> {
        self.or_cursor(flow.js.index_at(self.list, self.counter, At::NONE), "item", flow)
    }

    /// The item, or of a `Map` the key and the value.
    pub fn entry(&self, flow: &Flow<'a>) -> Js<'a> {
        let indexed = flow.js.index_at(self.list, self.counter, At::NONE);
        if self.is_array {
            return indexed;
        }
        flow.js.conditional([self.size, indexed, flow.helper(Helper::Entry, &[self.list])])
    }

    /// The `k` of `for k, x in xs`.
    pub fn key(&self, flow: &Flow<'a>) -> Js<'a> {
        self.or_cursor(self.counter, "key", flow)
    }

    /// `$k`
    pub fn key_text(&self, flow: &Flow<'a>) -> Js<'a> {
        if self.is_array {
            flow.js.binary(&operator::ADD, Js::Text(""), self.counter)
        } else {
            flow.helper(Helper::KeyText, &[self.list, self.counter])
        }
    }

    fn or_cursor(&self, indexed: Js<'a>, field: &'static str, flow: &Flow<'a>) -> Js<'a> {
        if self.is_array {
            indexed
        } else {
            flow.js.conditional([self.size, indexed, flow.js.member(self.list, field)])
        }
    }
}
