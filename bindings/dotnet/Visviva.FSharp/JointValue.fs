namespace Visviva.FSharp

/// A quantity along a joint, which is in one unit if the joint slides and in another if it turns. The compiler checks
/// that it is in one of the two. Which of them a joint needs is not checked: the engine takes the SI number.
[<Struct; NoComparison>]
type JointValue<[<Measure>] 'linear, [<Measure>] 'angular> private (raw: float) =
    /// Takes an SI number as being of whichever kind the joint needs.
    static member Of(raw: float) : JointValue<'linear, 'angular> = JointValue<'linear, 'angular>(raw)

    /// As C# sees it, an SI number.
    member _.Raw: float = raw

    /// For a joint that slides.
    static member Linear(value: float<'linear>) : JointValue<'linear, 'angular> =
        JointValue<'linear, 'angular>(float value)

    /// For a joint that turns.
    static member Angular(value: float<'angular>) : JointValue<'linear, 'angular> =
        JointValue<'linear, 'angular>(float value)

    /// Of a joint that slides.
    member _.AsLinear: float<'linear> = LanguagePrimitives.FloatWithMeasure raw
    /// Of a joint that turns.
    member _.AsAngular: float<'angular> = LanguagePrimitives.FloatWithMeasure raw

    override _.ToString() = string raw
