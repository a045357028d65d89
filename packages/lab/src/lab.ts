export interface Lab {
  handle(request: Request): Promise<Response>;
}
