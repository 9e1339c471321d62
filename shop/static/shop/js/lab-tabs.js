// A tab's link is as old as the last answer. The server makes it anew from what has been typed since.
document.addEventListener("click", (event) => {
  const tab = event.target.closest("#lab-tabs a");
  const question = document.getElementById("question");
  if (!tab || !question) return;
  const query = new URLSearchParams(new FormData(question));
  query.set("tab", tab.dataset.tab);
  tab.href = `${question.action}?${query}`;
});
