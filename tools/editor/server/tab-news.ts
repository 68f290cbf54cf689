import type { ServerResponse } from 'node:http';
import { EventStream } from '../../play/loopback.ts';
import type { News } from '../model/protocol.ts';

/** The news for the editor's tabs. Each listens at `?tab=ID`, and is open for as long as it does. */
export class TabNews extends EventStream<News> {
  private readonly tabs = new Map<ServerResponse, string>();

  constructor() {
    super(false);
  }

  /** The ids of the tabs that are open. */
  get openTabs(): string[] {
    return [...this.tabs.values()];
  }

  override subscribe(response: ServerResponse): void {
    const tab = new URLSearchParams(response.req.url!.split('?')[1]).get('tab');
    if (tab) {
      this.tabs.set(response, tab);
      this.publish({ type: 'drafts' });
    }
    super.subscribe(response);
    response.on('close', () => this.tabs.delete(response) && this.publish({ type: 'drafts', closed: tab! }));
  }
}
