// What the stock player imports as 'picogame-story' when the project has no story.ts.
export {};
