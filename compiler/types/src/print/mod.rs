//! Printing.
#![allow(unused_variables)]
use crate::*;
impl Types {
    pub fn show_type(&mut self, env: Env, ty: TypeId) -> String {
        format!("{:?}", self.kind(ty))
    }
    pub fn show_types(&mut self, env: Env, types: &[TypeId]) -> Vec<String> {
        types.iter().map(|&t| self.show_type(env, t)).collect()
    }
    pub fn show_path(&mut self, env: Env, namespace: Namespace, path: Path) -> String {
        self.path_name(path)
    }
    pub fn show_item(&mut self, env: Env, item: &Item) -> String {
        todo!()
    }
    pub fn show_module_type(&mut self, env: Env, ty: &ModuleType) -> String {
        todo!()
    }
    pub fn show_class_type(&mut self, env: Env, ty: &ClassType) -> String {
        todo!()
    }
    pub fn show_signature(&mut self, env: Env, signature: &Signature) -> String {
        todo!()
    }
    pub fn explain(
        &mut self,
        env: Env,
        mismatch: &Mismatch,
        found: &str,
        expected: &str,
    ) -> String {
        format!("{found} {expected} {mismatch:?}")
    }
}
