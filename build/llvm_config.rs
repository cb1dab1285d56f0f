//! Asks an `llvm-config` program.

use std::path::PathBuf;
use std::process::Command;

pub struct LlvmConfig(pub PathBuf);

impl LlvmConfig {
    pub fn ask(&self, flags: &[&str]) -> Result<String, String> {
        let name = self.0.display();
        let output = Command::new(&self.0).args(flags).output();
        let output = output.map_err(|error| format!("{name}, which does not run: {error}"))?;
        if !output.status.success() {
            return Err(format!("{name}, which fails: {}", String::from_utf8_lossy(&output.stderr).trim()));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().into())
    }

    pub fn list(&self, flags: &[&str]) -> Result<Vec<String>, String> {
        Ok(self.ask(flags)?.split_whitespace().map(String::from).collect())
    }
}
