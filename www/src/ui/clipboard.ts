/** Whether the text reached the clipboard, which browsers withhold from plain HTTP and from some frames. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
