//! `toolset-test run`: judges an executor.

use crate::exit::Exit;
use crate::options::{SuiteArgs, TargetArgs};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    target: TargetArgs,
}

#[tokio::main]
pub async fn execute(mut args: Args) -> anyhow::Result<Exit> {
    args.suite.is_reference = args.target.reference;
    let config = args.target.config()?;
    let plan = args.suite.plan(&config)?;
    let target = args.target.resolve(&config, plan.toolset()).await?;
    plan.carry_out(target).await
}
