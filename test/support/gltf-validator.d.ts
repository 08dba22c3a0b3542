declare module 'gltf-validator' {
  interface Message {
    code: string;
    message: string;
    severity: number;
    pointer?: string;
  }
  export function validateBytes(
    bytes: Uint8Array,
    options?: {
      maxIssues?: number;
      ignoredIssues?: string[];
      externalResourceFunction?(uri: string): Promise<Uint8Array>;
    },
  ): Promise<{ issues: { messages: Message[] } }>;
}
