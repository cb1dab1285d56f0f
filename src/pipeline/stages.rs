//! Cuts a pipeline after each pass that changes the triple, since a pass manager has one target machine.

use super::element::Element;
use super::llvm_passes::LlvmPasses;
use crate::Error;
use crate::llvm::TargetMachine;

/// The passes that run with one target machine.
pub struct Stage {
    /// As the user wrote them, without blanks.
    pub passes: String,
    /// As LLVM gets them.
    pub text: String,
    pub machine: Option<TargetMachine>,
}

/// The host's machine serves the first stage, or else a later one that has its triple.
pub fn split(
    pipeline: &str,
    first_triple: &[u8],
    mut hosts_machine: Option<TargetMachine>,
) -> Result<Vec<Stage>, Error> {
    let pieces = pipeline.split_inclusive([',', '(', ')']).map(|piece| {
        let element = piece.trim_end_matches([',', '(', ')']);
        (element.trim(), &piece[element.len()..])
    });
    let mut parts = vec![(String::new(), Vec::new(), first_triple.to_vec())];
    let (mut depth, mut is_retargeted_inside) = (0isize, false);
    for (element, separator) in pieces {
        let (passes, llvm_passes, _) = parts.last_mut().expect("there is a first part");
        passes.push_str(element);
        let ours = Element::find(element);
        if !["", "module", "function"].contains(&element) && ours.is_none() {
            if is_retargeted_inside {
                return Err(Error::invalid(format!(
                    "{element} would get the old target; take `retarget` out of its brackets"
                )));
            }
            llvm_passes.extend(element.split('<').next());
        }
        let new_triple = ours.and_then(|ours| ours.configure(false).ok()?.new_triple);
        is_retargeted_inside |= new_triple.is_some() && depth > 0;
        match new_triple.filter(|_| depth == 0 && separator == ",") {
            Some(triple) => parts.push((String::new(), Vec::new(), triple.into_bytes())),
            None => passes.push_str(separator),
        }
        depth += isize::from(separator == "(") - isize::from(separator == ")");
    }
    if parts[0].0.is_empty() {
        return Err(Error::invalid("the pipeline is empty"));
    }

    let hosts_triple = hosts_machine.as_ref().map(TargetMachine::triple);
    let hosts_stage = parts
        .iter()
        .position(|(_, llvm_passes, triple)| !llvm_passes.is_empty() && Some(triple) == hosts_triple.as_ref());
    let stage = |(position, (passes, llvm_passes, triple)): (usize, (String, Vec<&str>, Vec<u8>))| {
        let llvm_passes = LlvmPasses(llvm_passes);
        // Left alone, LLVM would take the kind of the first pass for that of all.
        let text = format!("module({}{passes})", llvm_passes.preamble()?);
        let given = hosts_machine.take_if(|_| position == hosts_stage.unwrap_or(0));
        Ok(Stage {
            passes,
            text,
            machine: given.map_or_else(|| llvm_passes.machine(&triple), |given| Ok(Some(given)))?,
        })
    };
    parts.into_iter().enumerate().map(stage).collect()
}
