export function ConnectBanner() {
  return null;
}
