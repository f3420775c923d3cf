using System;
using System.Threading;

namespace Visviva;

/// <summary>
/// Owns an object of the native library, which is freed by <see cref="Dispose()"/> or else by the garbage collector.
/// Calls that only read it may run on several threads at once. One that changes it needs it to itself: where calls
/// would overlap otherwise, the later one throws <see cref="InvalidOperationException"/>.
/// </summary>
public abstract class NativeObject : IDisposable
{
    // A SafeHandle would count the calls too, but not tell those that change the object from those that read it.
    private const int Disposed = 1;
    private const int Changer = 2;
    private const int Reader = 4;

    private IntPtr pointer;
    private int state;

    private protected NativeObject()
    {
    }

    /// <summary>Frees the object if nobody has disposed of it.</summary>
    ~NativeObject() => Dispose(disposing: false);

    /// <summary>Whether it has been disposed of, so that using it throws <see cref="ObjectDisposedException"/>.</summary>
    public bool IsDisposed => (Volatile.Read(ref state) & Disposed) != 0;

    /// <summary>Frees the object: at once, or when the calls that other threads are making on it have ended.</summary>
    public void Dispose()
    {
        Dispose(disposing: true);
        GC.SuppressFinalize(this);
    }

    internal void Own(IntPtr made) => pointer = made;

    internal IntPtr Enter(bool changes)
    {
        while (true)
        {
            int seen = Volatile.Read(ref state);
            if ((seen & Disposed) != 0) throw new ObjectDisposedException(GetType().Name);
            if (changes ? seen != 0 : (seen & Changer) != 0)
            {
                throw new InvalidOperationException(
                    $"This {GetType().Name} is in use, by another thread or by the call that this callback runs in. " +
                    "A call that changes it needs it to itself.");
            }
            if (Interlocked.CompareExchange(ref state, seen + (changes ? Changer : Reader), seen) == seen) return pointer;
        }
    }

    internal void Leave(bool changed)
    {
        if (Interlocked.Add(ref state, changed ? -Changer : -Reader) == Disposed) Release(pointer);
    }

    /// <summary>A derived class may override this to free what it holds besides.</summary>
    protected virtual void Dispose(bool disposing)
    {
        int seen;
        do
        {
            seen = Volatile.Read(ref state);
        }
        while (Interlocked.CompareExchange(ref state, seen | Disposed, seen) != seen);

        // There is no pointer if the constructor threw, perhaps for want of the library.
        if (seen == 0 && pointer != IntPtr.Zero) Release(pointer);
    }

    private protected abstract void Release(IntPtr pointer);
}
