namespace Visviva;

public partial record struct ObjectRef
{
    /// <summary>Refers to an object by its name, or to the fixed frame by "world".</summary>
    public ObjectRef(string name) : this(default, name)
    {
    }

    /// <summary>Refers to an object by its name, or to the fixed frame by "world".</summary>
    public static implicit operator ObjectRef(string name) => new(name);

    /// <summary>Refers to an object by its id.</summary>
    public static implicit operator ObjectRef(ObjectId id) => new(id, "");
}
