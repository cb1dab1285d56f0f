//! Decides which blocks there are, what each function is handed, and where it finds each variable.

use super::calls::{CallGraph, Node};
use super::layout::{self, Layout};
use super::uses::Variable;
use rustc_hash::FxHashMap;

/// What a function is handed, in this order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    /// The start of the block of the kernel that is running.
    Base,
    /// The start of this block, which holds one variable.
    Own(usize),
    /// The offsets that depend on the kernel. A kernel has its own table, and takes no parameter for it.
    Table,
}

/// Where a variable lies in its block.
#[derive(Clone, Copy)]
pub enum Offset {
    Fixed(u64),
    /// At this position of the table.
    InTable(u64),
}

pub struct Plan {
    pub layouts: Vec<Layout>,
    /// By node.
    pub inputs: Vec<Vec<Input>>,
    /// The block of each kernel that has one to itself. Otherwise `Input::Base` is the first block.
    own_blocks: FxHashMap<Node, usize>,
    /// Where a function finds each variable, unless it is only ever launched with a block of its own.
    places: Vec<(Input, Offset)>,
}

impl Plan {
    /// One block for the whole module.
    pub fn one_block(variables: &[Variable], graph: &CallGraph) -> Self {
        let layout = Layout::of(variables, &(0..variables.len()).collect::<Vec<_>>());
        let places = layout.offsets.values().map(|&offset| (Input::Base, Offset::Fixed(offset))).collect();
        Self { layouts: vec![layout], inputs: handing_on_the_base(graph), own_blocks: FxHashMap::default(), places }
    }

    /// One block for each variable. All those of unknown size share one.
    pub fn block_for_each(variables: &[Variable], graph: &CallGraph) -> Self {
        let (mut members, mut of_unknown_size, mut block_of) = (Vec::<Vec<usize>>::new(), None, Vec::new());
        for (position, variable) in variables.iter().enumerate() {
            let block =
                if variable.has_unknown_size() { *of_unknown_size.get_or_insert(members.len()) } else { members.len() };
            members.resize(members.len().max(block + 1), Vec::new());
            members[block].push(position);
            block_of.push(block);
        }
        let mut users = vec![Vec::new(); members.len()];
        for (node, named) in graph.named.iter().enumerate() {
            named.iter().for_each(|&variable| users[block_of[variable]].push(node));
        }
        let (mut inputs, mut search) = (vec![Vec::new(); graph.named.len()], graph.search());
        for (block, users) in users.into_iter().enumerate() {
            graph.leading_to(&mut search, users).into_iter().for_each(|node| inputs[node].push(Input::Own(block)));
        }
        Self {
            layouts: members.iter().map(|members| Layout::of(variables, members)).collect(),
            inputs,
            own_blocks: FxHashMap::default(),
            places: block_of.into_iter().map(|block| (Input::Own(block), Offset::Fixed(0))).collect(),
        }
    }

    /// One block for each kernel, with what that kernel reaches. With a hook there is no way to hand on a table.
    pub fn block_for_each_kernel(variables: &[Variable], graph: &CallGraph, has_hook: bool) -> Self {
        let mut inputs = handing_on_the_base(graph);
        let is_root =
            |&node: &Node| !inputs[node].is_empty() && (graph.is_kernel[node] || node == graph.unnamed_code());
        let roots: Vec<Node> = (0..inputs.len()).filter(is_root).collect();
        let helpers = || (0..graph.named.len()).filter(|&node| !graph.is_only_launched(node));
        let mut is_in_helper = vec![false; variables.len()];
        helpers().flat_map(|node| &graph.named[node]).for_each(|&variable| is_in_helper[variable] = true);
        let layouts =
            layout::for_kernels(variables, &graph.reached_from(&roots, variables.len()), &is_in_helper, has_hook);

        let offsets = offsets_in_helpers(&layouts, &is_in_helper);
        let looks_up =
            |&node: &Node| graph.named[node].iter().any(|&variable| matches!(offsets[variable], Offset::InTable(_)));
        graph
            .leading_to(&mut graph.search(), helpers().filter(looks_up))
            .into_iter()
            .for_each(|node| inputs[node].push(Input::Table));
        let places = offsets.into_iter().map(|offset| (Input::Base, offset)).collect();
        Self { layouts, inputs, own_blocks: roots.into_iter().zip(0..).collect(), places }
    }

    /// The block behind one of a kernel's inputs.
    pub fn block_of(&self, kernel: Node, input: Input) -> Option<usize> {
        match input {
            Input::Base => Some(self.own_blocks.get(&kernel).copied().unwrap_or(0)),
            Input::Own(block) => Some(block),
            Input::Table => None,
        }
    }

    /// `launched` is the function, if that only ever runs as a kernel.
    pub fn place_of(&self, variable: usize, launched: Option<Node>) -> (Input, Offset) {
        let own = launched.and_then(|kernel| self.own_blocks.get(&kernel));
        own.map_or(self.places[variable], |&block| (Input::Base, Offset::Fixed(self.layouts[block].offsets[&variable])))
    }

    pub fn table_of(&self, kernel: Node) -> Vec<u64> {
        let mut table = Vec::new();
        for (&variable, &offset) in &self.layouts[self.own_blocks[&kernel]].offsets {
            if let (_, Offset::InTable(position)) = self.places[variable] {
                table.resize(table.len().max(position as usize + 1), 0);
                table[position as usize] = offset;
            }
        }
        table
    }
}

fn handing_on_the_base(graph: &CallGraph) -> Vec<Vec<Input>> {
    let mut inputs = vec![Vec::new(); graph.named.len()];
    graph.needing_any().into_iter().for_each(|node| inputs[node].push(Input::Base));
    inputs
}

/// Two variables share a position in the tables unless some kernel reaches both.
fn offsets_in_helpers(layouts: &[Layout], is_in_helper: &[bool]) -> Vec<Offset> {
    let mut holders = vec![Vec::new(); is_in_helper.len()];
    for (kernel, layout) in layouts.iter().enumerate() {
        layout
            .offsets
            .iter()
            .filter(|&(&variable, _)| is_in_helper[variable])
            .for_each(|(&variable, &offset)| holders[variable].push((kernel, offset)));
    }
    let mut tables = vec![Positions::default(); layouts.len()];
    let choose = |holders: Vec<(usize, u64)>| {
        let first = holders.first().map_or(0, |&(_, offset)| offset);
        if holders.iter().all(|&(_, offset)| offset == first) {
            return Offset::Fixed(first);
        }
        let lowest = holders.iter().map(|&(kernel, _)| tables[kernel].first_free).max().unwrap_or(0);
        let is_free = |position: &u64| holders.iter().all(|&(kernel, _)| !tables[kernel].taken.contains(position));
        let position = (lowest..).find(is_free).expect("a table is finite");
        holders.iter().for_each(|&(kernel, _)| tables[kernel].take(position));
        Offset::InTable(position)
    };
    holders.into_iter().map(choose).collect()
}

/// Those that one table has given out.
#[derive(Clone, Default)]
struct Positions {
    taken: rustc_hash::FxHashSet<u64>,
    first_free: u64,
}

impl Positions {
    fn take(&mut self, position: u64) {
        self.taken.insert(position);
        while self.taken.contains(&self.first_free) {
            self.first_free += 1;
        }
    }
}
