// Prints what a program can rely on in a compiled export, one fact a line. A method has one for each way to call it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

public static class Signatures
{
    const BindingFlags Offered = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    public static void Main(string[] arguments)
    {
        foreach (var type in Assembly.LoadFrom(arguments[0]).GetExportedTypes())
        {
            Console.WriteLine(type);
            foreach (var each in type.GetInterfaces()) Console.WriteLine(type + " : " + each);
            foreach (var fact in type.GetMembers(Offered).SelectMany(Facts)) Console.WriteLine(type + " " + fact);
        }
    }

    static IEnumerable<string> Facts(MemberInfo member)
    {
        var field = member as FieldInfo;
        if (field != null) yield return (field.IsStatic ? "static " : "") + field;
        var method = member as MethodBase;
        if (method == null) yield break;
        var start = (method.IsStatic ? "static " : "") + (method as MethodInfo)?.ReturnType + " " + method.Name;
        var parameters = method.GetParameters();
        for (var count = parameters.Count(each => !each.IsOptional); count <= parameters.Length; count++)
        {
            var given = parameters.Take(count).Select(each => each.ParameterType + " " + each.Name);
            yield return start + "(" + string.Join(", ", given) + ")";
        }
    }
}
