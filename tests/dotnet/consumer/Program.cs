using Visviva;

using var world = World.Load(args[0]);
for (int i = 0; i < 128; i++) world.Step();
Console.WriteLine(world.StateHash);
