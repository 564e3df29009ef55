// Says whether a key press belongs to something other than the table's shortcuts.
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  const field = "dialog, select, textarea, input:not([type=radio], [type=range])";
  return ctrlKey || metaKey || altKey || Boolean(target.closest(field));
}
