// Swagger UI leaves a parameter's drop-down without a name for screen readers.
new MutationObserver(() => {
  for (const select of document.querySelectorAll("[data-param-name] select"))
    select.ariaLabel = select.closest("[data-param-name]").dataset.paramName;
}).observe(document.getElementById("swagger-ui"), { childList: true, subtree: true });
