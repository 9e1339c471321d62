// HttpClient would need another assembly. Newer .NET calls HttpWebRequest obsolete, and still has it.
#pragma warning disable SYSLIB0014

namespace Shopsmith
{
    using System;
    using System.IO;
    using System.Net;
    using System.Text.RegularExpressions;
    using System.Threading;
    using System.Threading.Tasks;
    using Newtonsoft.Json;
    using Newtonsoft.Json.Linq;

    /// <summary>One whole state of a channel. Read client.Current once for each request, and it cannot change halfway.</summary>
    public sealed class Bundle
    {
        public ShopData Data => Shop.Data;
        public Shop Shop { get; }
        /// <summary>Null for the initial data.</summary>
        public string Etag { get; }
        /// <summary>A pinned channel names its release; a following one its draft and revision.</summary>
        public long? Release { get; }
        public string Draft { get; }
        public long? Revision { get; }
        /// <summary>How many newer revisions the channel holds back because they have errors.</summary>
        public long Behind { get; }

        internal Bundle(Shop shop, string etag, WebHeaderCollection headers)
        {
            Shop = shop;
            Etag = etag;
            Release = Number(headers["X-Shopsmith-Release"]);
            Draft = headers["X-Shopsmith-Draft"] == null ? null : Uri.UnescapeDataString(headers["X-Shopsmith-Draft"]);
            Revision = Number(headers["X-Shopsmith-Revision"]);
            Behind = Number(headers["X-Shopsmith-Behind"]) ?? 0;
        }

        private static long? Number(string header) => long.TryParse(header, out var number) ? number : (long?)null;
    }

    /// <summary>Keeps a shop up to date from a shopsmith channel. Whatever goes wrong, the last good data stays.</summary>
    public sealed class ShopClient : IDisposable
    {
        private const int MostRedirects = 5;
        private readonly Uri url;
        private readonly string token;
        private readonly TimeSpan interval, timeout;
        private readonly SynchronizationContext context = SynchronizationContext.Current;
        private readonly object gate = new object();
        private volatile Bundle current;
        private volatile Exception lastError;
        private Task<bool> underWay;
        private CancellationTokenSource loop;

        /// <summary>The last good data. Null until there is any.</summary>
        public Bundle Current => current;

        /// <summary>Why the last poll failed. Null after one that did not.</summary>
        public Exception LastError => lastError;

        /// <summary>After new data is swapped in. If the client was made on Unity's main thread, both events come on that.</summary>
        public event Action<Bundle> OnUpdate;

        /// <summary>After each failed poll. The data stays as it was, and polling goes on.</summary>
        public event Action<Exception> OnError;

        /// <param name="url">The channel's address, as on the Channels page. It ends in /bundle.</param>
        /// <param name="token">One of the channel's tokens.</param>
        /// <param name="initial">What to serve until the first good answer, such as the data that the game was built with.</param>
        /// <param name="intervalMs">From one answer to the next poll.</param>
        /// <param name="timeoutMs">For one whole poll.</param>
        public ShopClient(string url, string token, ShopData initial = null, int intervalMs = 2000, int timeoutMs = 30000)
        {
            if (!Uri.TryCreate(url, UriKind.Absolute, out this.url) || (this.url.Scheme != "http" && this.url.Scheme != "https"))
                throw new ArgumentException("url must be the channel's http or https address, not " + Check.Show(url) + ".");
            this.token = (token ?? "").Trim();
            if (!Regex.IsMatch(this.token, "^[!-~]+$")) throw new ArgumentException("token must be one of the channel's tokens.");
            Check.Whole("intervalMs", intervalMs, 1, int.MaxValue);
            Check.Whole("timeoutMs", timeoutMs, 1, int.MaxValue);
            interval = TimeSpan.FromMilliseconds(intervalMs);
            timeout = TimeSpan.FromMilliseconds(timeoutMs);
            if (initial != null) current = new Bundle(new Shop(initial), null, new WebHeaderCollection());
        }

        /// <summary>Polls now, on another thread. The result is whether new data was swapped in; a failed poll does not throw.</summary>
        public Task<bool> Refresh()
        {
            // One poll at a time, so that a slow old answer can never replace a newer one.
            lock (gate) return underWay == null || underWay.IsCompleted ? underWay = Task.Run(() => Poll()) : underWay;
        }

        /// <summary>Polls now and then at each interval. The task ends with the first poll.</summary>
        public Task Start()
        {
            var own = new CancellationTokenSource();
            Interlocked.Exchange(ref loop, own)?.Cancel();
            var first = Refresh();
            Task.Run(() => KeepPolling(first, own.Token));
            return first;
        }

        public void Stop() => Interlocked.Exchange(ref loop, null)?.Cancel();

        public void Dispose() => Stop();

        private async Task KeepPolling(Task poll, CancellationToken stopped)
        {
            while (true)
            {
                // WhenAny throws neither for a listener's exception nor for a stop.
                await Task.WhenAny(poll);
                await Task.WhenAny(Task.Delay(interval, stopped));
                if (stopped.IsCancellationRequested) return;
                poll = Refresh();
            }
        }

        private bool Poll()
        {
            Bundle before = current, next;
            try
            {
                using (var deadline = new CancellationTokenSource(timeout)) current = next = Fetch(before, deadline.Token);
                lastError = null;
            }
            catch (Exception error)
            {
                Tell(OnError, lastError = error);
                return false;
            }
            if (next.Shop == before?.Shop) return false;
            Tell(OnUpdate, next);
            return true;
        }

        private void Tell<T>(Action<T> listeners, T news)
        {
            if (listeners == null) return;
            if (context == null) listeners(news);
            else context.Post(state => listeners(news), null);
        }

        /// <summary>Follows redirects itself, to decide where the token goes.</summary>
        private Bundle Fetch(Bundle before, CancellationToken deadline)
        {
            var address = url;
            for (var redirects = 0; redirects <= MostRedirects; redirects++)
            {
                var text = Download(address, before?.Etag, deadline, out var status, out var headers);
                if (status == 200) return new Bundle(new Shop(Parsed(address, text)), headers["ETag"], headers);
                if (status == 304 && before?.Etag != null) return new Bundle(before.Shop, before.Etag, headers);
                if (status / 100 != 3 || headers["Location"] == null)
                    throw new WebException("The channel answered " + status + ": " + Excerpt(Detail(text)));
                var to = new Uri(address, headers["Location"]);
                var sameServer = to.GetLeftPart(UriPartial.Authority) == address.GetLeftPart(UriPartial.Authority);
                if (!sameServer && !(to.Host == address.Host && address.Scheme == "http" && to.Scheme == "https"))
                    throw new WebException(address + " redirects to " + to + ", where the token is not sent. Use that as the url instead.");
                address = to;
            }
            throw new WebException(url + " redirects without end. Does its proxy pass X-Forwarded-Proto on?");
        }

        private string Download(Uri address, string etag, CancellationToken deadline, out int status, out WebHeaderCollection headers)
        {
            var request = WebRequest.CreateHttp(address);
            request.AllowAutoRedirect = false;
            request.AutomaticDecompression = DecompressionMethods.GZip;
            request.Timeout = request.ReadWriteTimeout = (int)timeout.TotalMilliseconds;
            request.Headers["Authorization"] = "Bearer " + token;
            if (etag != null) request.Headers["If-None-Match"] = etag;
            try
            {
                using (deadline.Register(request.Abort))
                using (var response = ResponseTo(request))
                // On newer .NET, Abort does not end a body that stalls.
                using (deadline.Register(response.Close))
                using (var body = new StreamReader(response.GetResponseStream()))
                {
                    status = (int)response.StatusCode;
                    headers = response.Headers;
                    var text = body.ReadToEnd();
                    deadline.ThrowIfCancellationRequested();
                    return text;
                }
            }
            catch (Exception cause)
            {
                var fault = deadline.IsCancellationRequested || (cause as WebException)?.Status == WebExceptionStatus.Timeout
                    ? "did not answer within " + Check.Show(timeout.TotalMilliseconds) + " ms"
                    : "could not be read: " + Excerpt(cause.GetBaseException().Message).TrimEnd('.');
                throw new WebException(address + " " + fault + ".", cause);
            }
        }

        private static HttpWebResponse ResponseTo(WebRequest request)
        {
            try
            {
                return (HttpWebResponse)request.GetResponse();
            }
            catch (WebException refusal) when (refusal.Response != null)
            {
                return (HttpWebResponse)refusal.Response;
            }
        }

        private static ShopData Parsed(Uri address, string text)
        {
            try
            {
                return ShopData.Parse(text);
            }
            catch (ShopDataException error)
            {
                throw new ShopDataException(error.Message + " " + address + " answered with \"" + Excerpt(text) + "\".", error);
            }
        }

        private static string Detail(string text)
        {
            try
            {
                return JObject.Parse(text)["detail"]?.ToString() ?? text;
            }
            catch (JsonException)
            {
                return text;
            }
        }

        private static string Excerpt(string text) => Regex.Replace(text.Substring(0, Math.Min(text.Length, 200)), @"\s+", " ").Trim();
    }
}
