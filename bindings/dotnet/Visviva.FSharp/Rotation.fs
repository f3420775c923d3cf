namespace Visviva.FSharp

/// A turn in space, always held as a unit quaternion.
[<Struct; NoComparison>]
type Rotation private (raw: Visviva.Rotation) =
    /// The same turn, with units.
    static member Of(raw: Visviva.Rotation) : Rotation = Rotation(raw)

    /// As C# sees it.
    member _.Raw: Visviva.Rotation = raw

    /// No turn at all.
    static member Identity: Rotation = Rotation(Visviva.Rotation.Identity)

    /// A right-handed turn about `axis`, which may have any length but zero.
    static member About(axis: Vector<'u>, angle: float<rad>) : Rotation =
        Rotation(Visviva.Rotation.About(axis.Raw, float angle))

    /// Normalizes the quaternion, which must not be zero.
    static member FromQuaternion(x: float, y: float, z: float, w: float) : Rotation =
        Rotation(Visviva.Rotation.FromQuaternion(x, y, z, w))

    /// The smallest turn that takes the direction of `first` to that of `second`.
    static member Between(first: Vector<'u>, second: Vector<'v>) : Rotation =
        Rotation(Visviva.Rotation.Between(first.Raw, second.Raw))

    /// The rotation `fraction` of the way from `first` to `second`, turning at a steady rate by the shorter way.
    static member Slerp(first: Rotation, second: Rotation, fraction: float) : Rotation =
        Rotation(Visviva.Rotation.Slerp(first.Raw, second.Raw, fraction))

    /// Of the quaternion's vector part.
    member _.X: float = raw.X
    /// Of the quaternion's vector part.
    member _.Y: float = raw.Y
    /// Of the quaternion's vector part.
    member _.Z: float = raw.Z
    /// The quaternion's scalar part.
    member _.W: float = raw.W
    /// The unit axis that goes with `Angle`; +x if there is no turn.
    member _.Axis: Vector<1> = Vector<1>.Of raw.Axis
    /// From 0 to 180 degrees.
    member _.Angle: float<rad> = raw.Angle * 1.0<rad>
    /// The turn that undoes it.
    member _.Inverse() : Rotation = Rotation(raw.Inverse())
    /// Turns a vector.
    member _.Rotate(vector: Vector<'u>) : Vector<'u> = Vector<'u>.Of(raw.Rotate vector.Raw)
    /// Turns by `first`, and then by this.
    member _.Times(first: Rotation) : Rotation = Rotation(raw.Times first.Raw)

    static member (*)(second: Rotation, first: Rotation) : Rotation = second.Times first
    static member (*)(rotation: Rotation, vector: Vector<'u>) : Vector<'u> = rotation.Rotate vector

    override _.ToString() = raw.ToString()
