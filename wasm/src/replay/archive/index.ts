// Written by `npm run freeze`. Of scenes that share a name, the first is the present one.
export const ARCHIVE: readonly {
  name: string;
  id: string;
  load(): Promise<{ default: string }>;
}[] = [
  { name: 'avalanche', id: '878e60f3107d8fa2', load: () => import('./878e60f3107d8fa2.js') },
  { name: 'beams', id: '6fb67db6d927e690', load: () => import('./6fb67db6d927e690.js') },
  { name: 'bridge', id: '1b6f8459e496fb54', load: () => import('./1b6f8459e496fb54.js') },
  { name: 'chain', id: '28476516e0d1ab77', load: () => import('./28476516e0d1ab77.js') },
  { name: 'compounds', id: '5f131565357f7a50', load: () => import('./5f131565357f7a50.js') },
  { name: 'dominoes', id: '90706726bcd72a95', load: () => import('./90706726bcd72a95.js') },
  { name: 'factory', id: '2ce2a8b7823f18e8', load: () => import('./2ce2a8b7823f18e8.js') },
  { name: 'flatland', id: 'cfe49d49f20ad527', load: () => import('./cfe49d49f20ad527.js') },
  { name: 'fracture', id: 'fa2025ee1ddf9885', load: () => import('./fa2025ee1ddf9885.js') },
  { name: 'harbor', id: 'b9dbee494eb8a52e', load: () => import('./b9dbee494eb8a52e.js') },
  { name: 'hulls', id: '22dbe051089d9b12', load: () => import('./22dbe051089d9b12.js') },
  { name: 'machines', id: 'ab37d5fdd1eea91c', load: () => import('./ab37d5fdd1eea91c.js') },
  { name: 'materials', id: 'd803de986f397e65', load: () => import('./d803de986f397e65.js') },
  { name: 'meshes', id: '22d4d7354fffb3fe', load: () => import('./22d4d7354fffb3fe.js') },
  { name: 'orbits', id: '3a0259ba67b8a78c', load: () => import('./3a0259ba67b8a78c.js') },
  { name: 'playground', id: 'cc3a768d49877248', load: () => import('./cc3a768d49877248.js') },
  { name: 'pyramid', id: '0106b9442f09dfb2', load: () => import('./0106b9442f09dfb2.js') },
  { name: 'ragdolls', id: '28dcfd081d02257f', load: () => import('./28dcfd081d02257f.js') },
  { name: 'rally', id: 'b53d266f395ff87e', load: () => import('./b53d266f395ff87e.js') },
  { name: 'rounds', id: '613822948df87c5a', load: () => import('./613822948df87c5a.js') },
  { name: 'stack', id: 'fc1171eb48485b92', load: () => import('./fc1171eb48485b92.js') },
  { name: 'terrain', id: 'a86ff547c20078cb', load: () => import('./a86ff547c20078cb.js') },
  { name: 'toys', id: '3d1ceedffa441234', load: () => import('./3d1ceedffa441234.js') },
  { name: 'wind', id: '015a091ae1c6f9d7', load: () => import('./015a091ae1c6f9d7.js') },
];
