namespace Visviva.FSharp

open LanguagePrimitives

/// A vector read as its length, its angle above the level (-90 to 90 degrees) and its heading (-180 to 180 degrees).
[<Struct; NoComparison>]
type Polar<[<Measure>] 'u> =
    { Magnitude: float<'u>
      Elevation: float<rad>
      Azimuth: float<rad> }

/// A vector in the xy plane, read as its length and its angle from +x toward +y (-180 to 180 degrees).
[<Struct; NoComparison>]
type PlanePolar<[<Measure>] 'u> =
    { Magnitude: float<'u>
      Angle: float<rad> }

/// Three components with one unit. Right-handed, y up. Its arithmetic gives the same bits as C++'s.
[<Struct; NoComparison>]
type Vector<[<Measure>] 'u> private (raw: Visviva.Vec3) =
    /// Takes SI numbers as being in this unit.
    static member Of(raw: Visviva.Vec3) : Vector<'u> = Vector<'u>(raw)

    /// As C# sees it, in SI numbers.
    member _.Raw: Visviva.Vec3 = raw

    /// No length at all.
    static member Zero: Vector<'u> = Vector<'u>(Visviva.Vec3())

    /// From its components.
    static member Cartesian(x: float<'u>, y: float<'u>, z: float<'u>) : Vector<'u> =
        Vector<'u>(Visviva.Vec3(float x, float y, float z))

    /// In the xy plane.
    static member Cartesian(x: float<'u>, y: float<'u>) : Vector<'u> =
        Vector<'u>(Visviva.Vec3(float x, float y))

    /// At `elevation` above the level. Azimuth 0 is +x and turns right-handedly about +y, so 90 degrees is -z.
    static member Polar(magnitude: float<'u>, elevation: float<rad>, azimuth: float<rad>) : Vector<'u> =
        Vector<'u>(Visviva.Vec3.Polar(float magnitude, float elevation, float azimuth))

    /// In the xy plane, at `angle` from +x toward +y.
    static member Polar(magnitude: float<'u>, angle: float<rad>) : Vector<'u> =
        Vector<'u>(Visviva.Vec3.Polar(float magnitude, float angle))

    /// To the right.
    member _.X: float<'u> = FloatWithMeasure raw.X
    /// Up.
    member _.Y: float<'u> = FloatWithMeasure raw.Y
    /// Toward the viewer.
    member _.Z: float<'u> = FloatWithMeasure raw.Z
    /// Its length.
    member _.Magnitude: float<'u> = FloatWithMeasure raw.Magnitude
    /// The vector of length 1 along it, or zero if it is zero.
    member _.Direction: Vector<1> = Vector<1>(raw.Direction)

    /// Its length and angles.
    member _.ToPolar() : Polar<'u> =
        let polar = raw.ToPolar()

        { Magnitude = FloatWithMeasure polar.Magnitude
          Elevation = FloatWithMeasure polar.Elevation
          Azimuth = FloatWithMeasure polar.Azimuth }

    /// The scalar product.
    member _.Dot(other: Vector<'v>) : float<'u 'v> =
        FloatWithMeasure(Visviva.Vec3.Dot(raw, other.Raw))

    /// The vector product.
    member _.Cross(other: Vector<'v>) : Vector<'u 'v> =
        Vector<'u 'v>(Visviva.Vec3.Cross(raw, other.Raw))

    static member (+)(a: Vector<'u>, b: Vector<'u>) : Vector<'u> = Vector<'u>(a.Raw + b.Raw)
    static member (-)(a: Vector<'u>, b: Vector<'u>) : Vector<'u> = Vector<'u>(a.Raw - b.Raw)
    static member (~-)(a: Vector<'u>) : Vector<'u> = Vector<'u>(-a.Raw)
    static member (*)(a: Vector<'u>, factor: float<'v>) : Vector<'u 'v> = Vector<'u 'v>(a.Raw * float factor)
    static member (*)(factor: float<'v>, a: Vector<'u>) : Vector<'u 'v> = Vector<'u 'v>(a.Raw * float factor)
    static member (/)(a: Vector<'u>, divisor: float<'v>) : Vector<'u / 'v> = Vector<'u / 'v>(a.Raw / float divisor)

    override _.ToString() = raw.ToString()

/// A vector in the xy plane, where the engine takes or gives no more.
[<Struct; NoComparison>]
type Vector2<[<Measure>] 'u> private (raw: Visviva.Vec2) =
    /// Takes SI numbers as being in this unit.
    static member Of(raw: Visviva.Vec2) : Vector2<'u> = Vector2<'u>(raw)

    /// As C# sees it, in SI numbers.
    member _.Raw: Visviva.Vec2 = raw

    /// From its components.
    static member Cartesian(x: float<'u>, y: float<'u>) : Vector2<'u> =
        Vector2<'u>(Visviva.Vec2(float x, float y))

    /// At `angle` from +x toward +y.
    static member Polar(magnitude: float<'u>, angle: float<rad>) : Vector2<'u> =
        Vector2<'u>(Visviva.Vec2.Polar(float magnitude, float angle))

    /// To the right.
    member _.X: float<'u> = FloatWithMeasure raw.X
    /// Up.
    member _.Y: float<'u> = FloatWithMeasure raw.Y
    /// Its length.
    member _.Magnitude: float<'u> = FloatWithMeasure raw.Magnitude
    /// With z = 0, for arithmetic.
    member this.InSpace: Vector<'u> = Vector<'u>.Cartesian(this.X, this.Y)

    /// Its length and angle.
    member _.ToPolar() : PlanePolar<'u> =
        let polar = raw.ToPolar()

        { Magnitude = FloatWithMeasure polar.Magnitude
          Angle = FloatWithMeasure polar.Angle }

    override _.ToString() = raw.ToString()
