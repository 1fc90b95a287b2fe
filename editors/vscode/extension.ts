// Starts `fanout lsp`. All that the editor shows comes from there.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// By name, because a .tpl file has a language only where another extension gives it one.
const FILES = "**/*.{yaml,yml,json,tpl,gotmpl,tmpl,txt}";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("fanout.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("fanout") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.dispose();
  }
}

async function restart(): Promise<void> {
  await deactivate();
  const command = workspace.getConfiguration("fanout").get("path", "fanout");
  try {
    await promisify(execFile)(command, ["lsp", "--help"]);
  } catch {
    const advice = "Put fanout 0.2 or later on the PATH, or name it in the setting fanout.path.";
    void window.showErrorMessage(`fanout's language server cannot be started. ${advice}`);
    return;
  }
  const documentSelector = [{ scheme: "file", pattern: FILES }];
  client = new LanguageClient("fanout", "fanout", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}
