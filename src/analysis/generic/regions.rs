//! Sorts values into classes by the memory that they may point into, as in Steensgaard's analysis.
//!
//! Two values that may point into one object are in one class, and all that is stored there is in one further class.

/// A value, or something that stands for many.
pub type Id = u32;

#[derive(Default)]
pub struct Regions {
    parents: Vec<Id>,
    /// For the root of a class, a member of the class of what its memory holds.
    contents: Vec<Option<Id>>,
}

impl Regions {
    pub fn add(&mut self) -> Id {
        let id = self.parents.len() as Id;
        self.parents.push(id);
        self.contents.push(None);
        id
    }

    /// A class that includes all that can be reached from it.
    pub fn add_closed(&mut self) -> Id {
        let id = self.add();
        self.contents[id as usize] = Some(id);
        id
    }

    pub fn root(&mut self, mut id: Id) -> Id {
        while self.parents[id as usize] != id {
            let grandparent = self.parents[self.parents[id as usize] as usize];
            self.parents[id as usize] = grandparent;
            id = grandparent;
        }
        id
    }

    pub fn contents_of(&mut self, id: Id) -> Id {
        let root = self.root(id) as usize;
        let contents = self.contents[root].unwrap_or_else(|| self.add());
        *self.contents[root].insert(contents)
    }

    pub fn join(&mut self, first: Id, second: Id) {
        let mut next = Some((first, second));
        while let Some((first, second)) = next.take() {
            let (first, second) = (self.root(first), self.root(second));
            let (kept, merged) = (first.min(second) as usize, first.max(second) as usize);
            if kept != merged {
                self.parents[merged] = kept as Id;
                next = self.contents[kept].zip(self.contents[merged]);
                self.contents[kept] = self.contents[kept].or(self.contents[merged]);
            }
        }
    }
}
