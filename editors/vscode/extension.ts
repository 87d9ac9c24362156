// Starts `draughtsman lsp` for rule files.

import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("draughtsman").get<string>("path") || "draughtsman";
  const documentSelector = [{ language: "draughts-rules" }];
  client = new LanguageClient("draughtsman", "Draughtsman", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(`Could not start "${command} lsp". Install Draughtsman, or set draughtsman.path.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
