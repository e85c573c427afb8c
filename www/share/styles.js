// The Share dialog's styles.

export const STYLES = `
.share {
  width: min(600px, 100vw - 20px); max-width: none; max-height: calc(100dvh - 20px); padding: 14px 22px 20px;
  border: 1px solid var(--kl-line); border-radius: 16px; background: var(--kl-panel); color: inherit;
  box-shadow: 0 16px 60px #00000040; overscroll-behavior: contain; word-break: keep-all; overflow-wrap: anywhere;
}
.share[open] { display: grid; gap: 14px; grid-template-columns: minmax(0, 1fr); }
.share::backdrop { background: #0d172680; }
.share-top { display: flex; align-items: center; justify-content: space-between; margin: 0 -10px -8px 0; }
.share h2 { margin: 0; font-size: var(--kl-text-large); font-weight: 650; }
.share p { margin: 0; color: var(--kl-muted); font-size: var(--kl-text-small); }
.share p:empty { position: absolute; }
.share p[role="alert"] { color: var(--kl-danger); font-size: inherit; }
.share .share-warning:not(:empty) { padding: 8px 12px; border-radius: 8px; background: var(--kl-hover); color: inherit; white-space: pre-line; }
.share-what { display: flex; flex-wrap: wrap; gap: 4px 18px; }
.share-what > label { display: flex; gap: 6px; align-items: center; min-height: 26px; }
.share-what input { width: 16px; height: 16px; margin: 0; accent-color: var(--kl-accent); }
.share-row { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 8px; }
.share-row > label { grid-column: 1 / -1; font-weight: 600; }
.share-row > label > span { margin-left: 8px; color: var(--kl-muted); font-size: var(--kl-text-small); font-weight: 400; }
.share-row > textarea {
  height: 34px; margin: 0; padding: 0 10px; overflow: hidden; border: 1px solid var(--kl-line); border-radius: 8px;
  background: var(--kl-sky); color: var(--kl-muted); font: var(--kl-text-small) / 32px ui-monospace, monospace;
  white-space: pre; resize: none;
}
.share-row > button { min-width: 84px; }
.share-row > button:not(.primary), .share-files button { background: var(--kl-accent-soft); color: var(--kl-accent); }
.share-files { display: grid; grid-template-columns: 180px 1fr; gap: 16px; padding-top: 16px; border-top: 1px solid var(--kl-line); }
.share-files > canvas { width: 100%; height: 116px; border: 1px solid var(--kl-line); border-radius: 8px; object-fit: cover; }
.share-files > div { display: flex; flex-wrap: wrap; gap: 8px; align-content: center; }
.share-files p { width: 100%; }
.share a { color: var(--kl-accent); }
@media (max-width: 520px) {
  .share { padding: 8px 14px 14px; }
  .share-row > label > span { display: block; margin: 0; }
  .share-files { grid-template-columns: 1fr; }
  .share-files > canvas { display: none; }
  .share-files button { flex: 1; }
}`;
