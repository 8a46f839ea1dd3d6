// Tells TypeScript of the imports that the plugin answers.

declare module "*?gridot" {
  const game: object;
  export default game;
}
