using System;

namespace Visviva;

/// <summary>Lets a world run on the host's threads instead of its own. See <see cref="Execution.JobSystem"/>.</summary>
public interface IJobSystem
{
    /// <summary>How many jobs can run at once, counting the caller of <see cref="Run"/>. It is read once.</summary>
    int Concurrency { get; }

    /// <summary>
    /// Calls <c>job(0)</c> to <c>job(count - 1)</c> and returns when all have ended. Any order and any overlap will do.
    /// If this throws, the world runs the remaining jobs itself, and its call then throws the same.
    /// </summary>
    void Run(int count, Action<int> job);
}
