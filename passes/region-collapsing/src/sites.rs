//! The instructions of a function that matter, and the walks over them.

use crate::calls::Role;
use crate::collapser::Collapser;
use genx::llvm::{Function, Opcode, Value, ValueSet, fetching_ahead};
use smallvec::SmallVec;

pub type Site<'m> = (Value<'m>, Role);

impl<'m> Collapser<'m> {
    /// Each comes after those that it uses.
    pub fn sites(&self, function: Function<'m>) -> Vec<Site<'m>> {
        let mut sites = Vec::new();
        for block in function.reverse_postorder() {
            sites.extend(block.instructions().filter_map(|instruction| self.calls.site(instruction)));
            sites.extend(block.terminator().map(|end| (end, Role::Clobbers)));
        }
        sites
    }

    /// Visits those of `sites` that are due, in order, and gives the list back with what was built and erased.
    pub fn sweep(&mut self, sites: Vec<Site<'m>>, visit: impl Fn(&mut Self, Value<'m>, Role)) -> Vec<Site<'m>> {
        let mut after = Vec::with_capacity(sites.len() + sites.len() / 4);
        self.builder.drain_built(drop);
        for &(site, role) in fetching_ahead(sites.iter(), |site| site.0) {
            match role {
                Role::LoadsRegister => self.registers.load(site),
                Role::Clobbers => self.registers.clobber(),
                _ if !self.is_due(site) => {}
                _ if site.is_erased() => continue,
                _ => {
                    let edits = self.module.edits();
                    visit(self, site, role);
                    if self.module.edits() != edits {
                        self.builder.drain_built(|built| after.extend(self.calls.site(built)));
                    }
                }
            }
            after.push((site, role));
        }
        after
    }
}

/// Adds to `unsettled` the calls that take `value` as an operand, as it is or through casts.
pub fn unsettle_users<'m>(unsettled: &mut ValueSet<'m>, value: Value<'m>) {
    use Opcode::{BitCast, Call, ExtractElement, SExt, Trunc, ZExt};
    let mut views: SmallVec<_, 4> = [value].into();
    while let Some(view) = views.pop() {
        for user in view.users() {
            match user.opcode() {
                Some(Call | ExtractElement) => _ = unsettled.insert(user),
                Some(BitCast | SExt | ZExt | Trunc) if unsettled.insert(user) => views.push(user),
                _ => {}
            }
        }
    }
}
